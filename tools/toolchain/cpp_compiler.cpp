#include "tools/toolchain/cpp_compiler.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/ranges.h>
#include <unistd.h>

#include "tools/process/cache.hpp"
#include "tools/process/child_process.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::string_view entry_header = "tools/entry/entry.hpp";
constexpr std::size_t programs_kept = 50;
constexpr std::size_t precompiled_headers_kept = 4;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Unoptimised when sanitized, so that every dangling use is really made, and at its own line.
Words level_flags(Sanitize sanitize) {
    return sanitize == Sanitize::on ? Words{"-O0", "-fsanitize=address,undefined"} : Words{"-O2"};
}

Words compile_flags(Sanitize sanitize) {
    const Kit& kit = require_kit();
    const Words checks{"-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"};
    return Words{"-std=c++23", "-g", "-pipe", "-iquote", kit.headers, "-I", kit.headers} +
           kit.measured_flags + level_flags(sanitize) +
           (sanitize == Sanitize::on ? checks : Words{}) +
           Words{"-Wall",
                 "-Wno-unused",
                 "-Wunused-result",
                 "-Wno-sign-compare",
                 "-Wno-mismatched-new-delete",
                 "-fdiagnostics-plain-output",
                 "-ftrack-macro-expansion=0"};
}

/// Its temporary files go to `scratch`, and its messages are in English.
process::Finished run_compiler(const Words& arguments, const fs::path& scratch) {
    return process::run_to_end({.arguments = Words{require_kit().compiler} + arguments,
                                .environment = {{"LC_ALL", "C"}, {"TMPDIR", scratch}}});
}

/// A header for -include, beside which GCC finds the precompiled form.
fs::path precompiled_header(const Words& flags) {
    const Kit& kit = require_kit();
    const auto precompile = [&](const fs::path& out) {
        if (isatty(STDERR_FILENO) != 0)
            std::fputs("tracecmp: precompiling its headers, which it does only once\n", stderr);
        write_file(out / "prelude.hpp", fmt::format("#include \"{}\"\n", entry_header));
        const process::Finished compiler = run_compiler(
            flags + Words{"-x", "c++-header", out / "prelude.hpp", "-o", out / "prelude.hpp.gch"},
            out);
        if (!compiler.exit.succeeded()) {
            throw Trouble{"{} cannot compile tracecmp's own headers: {}", kit.compiler.string(),
                          first_error(compiler.output, {}, "\n").message};
        }
        process::prune_cache("precompiled", precompiled_headers_kept);
    };
    const std::string all_flags = fmt::to_string(fmt::join(flags, "\n"));
    return process::cached_folder("precompiled", {kit.compiler_stamp, all_flags}, precompile) /
           "prelude.hpp";
}

/// The files of a make rule, as -MMD writes it, whose paths begin with `folder`.
std::vector<fs::path> files_in_rule(std::string_view rule, std::string_view folder) {
    Words words(1);
    for (std::size_t i = 0; i < rule.size(); ++i) {
        const std::string_view pair = rule.substr(i, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            words.back() += rule[++i];
        } else if (rule[i] == ' ' || rule[i] == '\n') {
            words.emplace_back();
        } else {
            words.back() += rule[i];
        }
    }
    std::erase_if(words, [&](const std::string& word) { return !word.starts_with(folder); });
    return {words.begin(), words.end()};
}

std::string contents_of(const std::vector<fs::path>& files) {
    std::string all;
    for (const fs::path& file : files) all += (exists(file) ? read_file(file) : "") + '\0';
    return all;
}

/// One file, on its way to a program.
class Build {
public:
    Build(const trace::Source& source, Sanitize sanitize)
        : source_{&source}, sanitize_{sanitize}, flags_{compile_flags(sanitize)},
          folder_{fs::absolute(source.path).parent_path() / "./"} {}

    /// Which headers a file includes is known only once it has been compiled. So a cached program
    /// lists them, and if they have changed since, what they hold now leads to another.
    [[nodiscard]] CppProgram program() const {
        const Kit& kit = require_kit();
        std::string key = fmt::format("{}{}{}\n{}\n{}", kit.compiler_stamp, kit.libraries_stamp,
                                      flags_, folder_, compiled_name(*source_));
        while (true) {
            const fs::path out = process::cached_folder(
                "programs", {key, source_->text}, [&](const fs::path& scratch) { build(scratch); });
            std::vector<fs::path> includes = includes_of(out);
            const std::string now = contents_of(includes);
            if (now == read_file(out / "includes")) {
                return {out / "effect", fmt::to_string(fmt::join(level_flags(sanitize_), " ")),
                        warnings(read_file(out / "messages"), *source_), std::move(includes)};
            }
            key += '\0' + now;
        }
    }

private:
    [[nodiscard]] std::vector<fs::path> includes_of(const fs::path& out) const {
        return files_in_rule(read_file(out / "rule"), folder_);
    }

    /// It compiles a copy, so the program is of the very text that is shown and hashed, and the
    /// file's name is never an argument.
    void build(const fs::path& out) const {
        write_file(out / "effect.cpp",
                   fmt::format("#line 1 {:?}\n{}\n", compiled_name(*source_), source_->text));
        const std::string messages = run(
            flags_ + Words{"-include", precompiled_header(flags_), "-iquote", folder_, "-MMD",
                           "-MF", out / "rule", "-c", out / "effect.cpp", "-o", out / "effect.o"},
            out);
        write_file(out / "messages", messages);
        write_file(out / "includes", contents_of(includes_of(out)));

        run(level_flags(sanitize_) +
                Words{out / "effect.o", "-o", out / "effect", "-Wl,--wrap=main"} +
                require_kit().link_arguments,
            out);
        remove(out / "effect.o");
        process::prune_cache("programs", programs_kept);
    }

    std::string run(const Words& arguments, const fs::path& out) const {
        const process::Finished compiler = run_compiler(arguments, out);
        if (!compiler.exit.succeeded())
            throw CompileError{first_error(compiler.output, *source_, folder_), compiler.output};
        return compiler.output;
    }

    const trace::Source* source_;
    Sanitize sanitize_;
    Words flags_;
    /// It ends in "./", which tells the user's headers from any others that lie below it.
    std::string folder_;
};

} // namespace

CppProgram compile_cpp(const trace::Source& source, Sanitize sanitize) {
    return Build{source, sanitize}.program();
}

std::vector<std::string> editor_flags() {
    const Kit& kit = require_kit();
    Words flags{"-xc++", "-std=c++23", "-I" + kit.headers.string(), "-include",
                kit.headers / entry_header};

    // The editor's own standard library may have no <generator>, so it is given the compiler's.
    const process::ScratchFolder scratch;
    const process::Finished search =
        run_compiler({"-xc++", "-E", "-v", "/dev/null"}, scratch.path());
    for (const std::string_view line : lines_in(search.output)) {
        if (line.starts_with(" /") && line.contains("/c++") &&
            is_directory(fs::path{line.substr(1)}))
            flags.push_back("-isystem" + fs::canonical(line.substr(1)).string());
    }
    return flags;
}

} // namespace tracecmp::toolchain
