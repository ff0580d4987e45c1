#include "tools/toolchain/cpp_compiler.hpp"

#include <mutex>
#include <set>

#include <fmt/ranges.h>
#include <unistd.h>

#include "tools/process/cache.hpp"
#include "tools/process/child_process.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/diagnostics.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view entry_header = "tools/entry/entry.hpp";
constexpr std::string_view script_header = "tools/entry/script.hpp";
constexpr int first_gcc_with_dump = 15;
constexpr std::size_t programs_kept = 50;
constexpr std::size_t precompiled_headers_kept = 10;

/// Its temporary files go to `scratch`, and its messages are in English. Throws Trouble if it fails
/// through no fault of what it compiles.
process::Finished run_compiler(const Words& arguments, const fs::path& scratch,
                               const fs::path& program = require_kit().compiler) {
    process::Finished compiler =
        process::run_to_end({.arguments = Words{program} + arguments,
                             .environment = {{"LC_ALL", "C"}, {"TMPDIR", scratch}}});
    if (!compiler.exit.succeeded()) refuse_machine_faults(compiler.output, process::cache_root());
    return compiler;
}

/// A header for -include, beside which GCC finds the precompiled form.
fs::path precompiled_header(const Words& flags, std::string_view header) {
    const Kit& kit = require_kit();
    const auto precompile = [&](const fs::path& out) {
        if (isatty(STDERR_FILENO) != 0)
            announce("precompiling its headers, which it does only once");
        write_file(out / "prelude.hpp", fmt::format("#include \"{}\"\n", header));
        // With -g1 it holds no description of its types. A file that is compiled against it with -g
        // then describes those that it uses, which is quicker than discarding all the others.
        const process::Finished compiler =
            run_compiler(flags + Words{"-g1", "-x", "c++-header", out / "prelude.hpp", "-o",
                                       out / "prelude.hpp.gch"},
                         out);
        if (!compiler.exit.succeeded()) {
            throw Trouble{"{} cannot compile tracecmp's own headers: {}", kit.compiler.string(),
                          first_error(compiler.output, {}, "\n").message};
        }
        process::prune_cache("precompiled", precompiled_headers_kept);
    };
    static std::mutex precompiling; // The three files of a port are compiled at once.
    const std::scoped_lock lock{precompiling};
    return process::cached_folder("precompiled", {kit.compiler_stamp, joined(flags, "\n"), header},
                                  precompile) /
           "prelude.hpp";
}

/// The prerequisites of a make rule, as -MM writes it.
std::vector<fs::path> files_in_rule(std::string_view rule) {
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
    std::erase_if(words, [](const std::string& word) {
        return word.empty() || word == "\\" || word.ends_with(':');
    });
    return {words.begin(), words.end()};
}

/// One file, on its way to a program.
class Build {
public:
    Build(const trace::Source& source, Recipe recipe)
        : source_{&source}, recipe_{std::move(recipe)}, flags_{compile_flags(recipe_)},
          folder_{fs::absolute(source.path).parent_path() / "./"} {}

    /// The preprocessor runs every time, and what it makes is both the cache's key and the text
    /// that is compiled. So a program is always that of the files as they were just read, wherever
    /// they lie and whenever they are saved.
    [[nodiscard]] CppProgram program() const {
        std::string text;
        std::string messages;
        process::with_scratch_folder("programs", [&](const fs::path& scratch) {
            messages = compile(inputs() + Words{"-E", "-fpch-preprocess", "-fno-working-directory",
                                                "-o", scratch / "effect.ii"},
                               scratch);
            text = read_file(scratch / "effect.ii");
        });

        const Kit& kit = require_kit();
        const std::string how = fmt::format("{}{}{}{}", kit.compiler_stamp, kit.libraries_stamp,
                                            built_with(recipe_), flags_);
        const fs::path out = process::cached_folder(
            "programs", {how, text}, [&](const fs::path& scratch) { build(text, scratch); });
        messages += read_file(out / "messages");
        return {out / "effect", recipe_, compiled_name(*source_), warnings(messages, *source_),
                elisions_in(messages)};
    }

    [[nodiscard]] std::string dump() const {
        std::string text;
        process::with_scratch_folder("programs", [&](const fs::path& scratch) {
            const fs::path file = scratch / "dump";
            compile(inputs() + Words{"-fsyntax-only", "-fdump-lang-coro=" + file.string()},
                    scratch);
            if (exists(file)) text = read_file(file);
        });
        return text;
    }

    [[nodiscard]] std::vector<fs::path> headers() const {
        std::vector<fs::path> named;
        process::with_scratch_folder("programs", [&](const fs::path& scratch) {
            run_compiler(
                flags_ + Words{"-iquote", folder_, copy(), "-MM", "-MG", "-MF", scratch / "rule"},
                scratch);
            if (exists(scratch / "rule")) named = files_in_rule(read_file(scratch / "rule"));
        });
        std::erase_if(named, [&](const fs::path& file) {
            return file.native().starts_with(require_kit().headers.native()) || file == copy();
        });

        // A header that was not found is named as it was written, and any file may have asked for
        // it.
        std::set<fs::path> folders{folder_};
        for (const fs::path& file : named) {
            if (file.is_absolute()) folders.insert(file.parent_path());
        }
        std::set<fs::path> places;
        for (const fs::path& file : named) {
            for (const fs::path& folder : folders) places.insert(folder / file);
        }
        return {places.begin(), places.end()};
    }

private:
    /// It compiles a copy, so the program is of the very text that is shown, and the file's name is
    /// never an argument.
    [[nodiscard]] fs::path copy() const {
        return process::request_file(fmt::format("{}\n#line 1 {:?}\n{}\n{}\n", recipe_.preamble,
                                                 compiled_name(*source_), source_->text,
                                                 recipe_.postscript),
                                     "effect.cpp");
    }

    /// An effect is given our header, which only GCC can take precompiled.
    [[nodiscard]] Words inputs() const {
        Words file{"-iquote", folder_, copy()};
        if (recipe_.form == Form::program) return file;
        const bool is_gcc = recipe_.compiler == Compiler::gcc;
        const std::string_view header = recipe_.form == Form::port ? script_header : entry_header;
        return Words{"-include",
                     is_gcc ? precompiled_header(flags_, header) : require_kit().headers / header} +
               file;
    }

    void build(const std::string& preprocessed, const fs::path& out) const {
        write_file(out / "effect.ii", preprocessed);
        write_file(out / "messages",
                   compile({"-c", out / "effect.ii", "-o", out / "effect.o"}, out));
        checked(run_compiler(
            link_arguments(recipe_, out / "effect.o") + Words{"-o", out / "effect"}, out));
        remove(out / "effect.ii");
        remove(out / "effect.o");
        process::prune_cache("programs", programs_kept);
    }

    std::string compile(const Words& arguments, const fs::path& out) const {
        return checked(run_compiler(flags_ + arguments, out, compiler_for(recipe_)));
    }

    /// Gives its messages. Throws CompileError if it failed.
    std::string checked(const process::Finished& compiler) const {
        if (!compiler.exit.succeeded())
            throw CompileError{first_error(compiler.output, *source_, folder_), compiler.output};
        return compiler.output;
    }

    const trace::Source* source_;
    Recipe recipe_;
    Words flags_;
    /// It ends in "./". GCC repeats that in the path of each header that it finds through this
    /// folder, which tells those from our own, should the cache lie below the user's file.
    std::string folder_;
};

} // namespace

CppProgram compile_cpp(const trace::Source& source, const Recipe& recipe) {
    return Build{source, recipe}.program();
}

std::optional<std::string> coroutine_dump(const trace::Source& source, const Recipe& recipe) {
    if (kit_compiler().major < first_gcc_with_dump) return {};
    return Build{source, recipe}.dump();
}

std::vector<fs::path> headers_of(const trace::Source& source) {
    return Build{source, {}}.headers();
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
