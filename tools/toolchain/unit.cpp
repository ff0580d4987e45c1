#include "tools/toolchain/unit.hpp"

#include <ranges>
#include <set>

#include <fmt/ranges.h>

#include "tools/process/cache.hpp"
#include "tools/source/cpp_file.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/diagnostics.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/toolchain/precompiled.hpp"
#include "tools/toolchain/preprocessed.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t objects_kept = 200;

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

/// Each header that the text includes with quotes, and that lies in `folder`, gets its whole path.
std::string with_paths_of_neighbours(std::string_view text, const std::string& folder) {
    std::string edited{text};
    for (const std::string_view name :
         source::included_names(text, source::Includes::quoted) | std::views::reverse) {
        if (std::error_code ignored;
            !name.starts_with('/') && is_regular_file(fs::path{folder} / name, ignored))
            edited.insert(static_cast<std::size_t>(name.data() - text.data()), folder);
    }
    return edited;
}

} // namespace

process::Finished run_compiler(const fs::path& compiler, const Words& arguments,
                               const fs::path& scratch) {
    process::Finished finished =
        process::run_to_end({.arguments = Words{compiler} + arguments,
                             .environment = {{"LC_ALL", "C"}, {"TMPDIR", scratch}}});
    if (!finished.exit.succeeded()) refuse_machine_faults(finished.output, process::cache_root());
    return finished;
}

std::string folder_of(const trace::Source& source) {
    return fs::absolute(source.path).parent_path() / "./";
}

Unit::Unit(const trace::Source& source, std::string name, Recipe recipe)
    : source_{&source}, name_{std::move(name)}, recipe_{std::move(recipe)},
      folder_{folder_of(source)} {
    recipe_.flags = recipe_.flags.for_file(source.path);
}

/// The preprocessor runs every time, and what it makes is both the cache's key and the text that is
/// compiled. So an object is always that of the files as they were just read, wherever they lie and
/// whenever they are saved.
Object Unit::object() const {
    Object object;
    const std::string text = preprocess(object.messages);
    const Words checks = lifetime_check_flags(recipe_);
    const auto fill = [&](const fs::path& out) {
        write_file(out / "unit.ii", text);
        write_file(out / "messages",
                   compile(checks + Words{"-c", out / "unit.ii", "-o", out / "unit.o"}, out));
        remove(out / "unit.ii");
        process::prune_cache("objects", objects_kept);
    };
    const std::string how = fmt::format("{}{}{}{}", require_kit().compiler_stamp,
                                        built_with(recipe_), compile_flags(recipe_), checks);
    const fs::path folder = process::cached_folder("objects", {how, text}, fill);
    object.file = folder / "unit.o";
    object.messages += read_file(folder / "messages");
    if (recipe_.has_hooks) object.coroutine_texts = files_with_coroutines(text, name_);
    return object;
}

std::string Unit::preprocessed() const {
    std::string messages;
    return preprocess(messages);
}

std::string Unit::preprocess(std::string& messages) const {
    std::string text;
    process::with_scratch_folder("objects", [&](const fs::path& scratch) {
        messages = compile(inputs() + Words{"-E", "-fpch-preprocess", "-fno-working-directory",
                                            "-o", scratch / "unit.ii"},
                           scratch);
        text = read_file(scratch / "unit.ii");
    });
    return text;
}

std::string Unit::dump() const {
    std::string text;
    process::with_scratch_folder("objects", [&](const fs::path& scratch) {
        const fs::path file = scratch / "dump";
        compile(inputs() + Words{"-fsyntax-only", "-fdump-lang-coro=" + file.string()}, scratch);
        if (exists(file)) text = read_file(file);
    });
    return text;
}

std::vector<fs::path> Unit::headers() const {
    const fs::path copy = write_copy();
    std::vector<fs::path> named;
    process::with_scratch_folder("objects", [&](const fs::path& scratch) {
        run_compiler(compiler_for(recipe_),
                     compile_flags(recipe_) +
                         Words{"-iquote", folder_, copy, "-MM", "-MG", "-MF", scratch / "rule"},
                     scratch);
        if (exists(scratch / "rule")) named = files_in_rule(read_file(scratch / "rule"));
    });
    std::erase_if(named, [&](const fs::path& file) {
        return file.native().starts_with(require_kit().headers.native()) || file == copy;
    });

    // A header that was not found is named as it was written, and any file may have asked for it.
    std::set<fs::path> folders{flags().include_folders.begin(), flags().include_folders.end()};
    folders.insert(folder_);
    for (const fs::path& file : named) {
        if (file.is_absolute()) folders.insert(file.parent_path());
    }
    std::set<fs::path> places;
    for (const fs::path& file : named) {
        for (const fs::path& folder : folders) places.insert(folder / file);
    }
    return {places.begin(), places.end()};
}

/// It compiles a copy, so the program is of the very text that is shown, and the file's name is
/// never an argument.
fs::path Unit::write_copy() const {
    const std::string text =
        has_header_folders() ? with_paths_of_neighbours(source_->text, folder_) : source_->text;
    return process::request_file(fmt::format("{}\n#line 1 {:?}\n{}\n{}\n", recipe_.preamble, name_,
                                             text, recipe_.postscript),
                                 "unit.cpp");
}

bool Unit::has_header_folders() const {
    return !flags().quote_folders.empty() || !flags().include_folders.empty() ||
           !flags().system_folders.empty();
}

/// An effect is given our header. Only GCC can take that precompiled, and only if the user has no
/// flags that could change what it means.
Words Unit::inputs() const {
    // The copy must find the headers beside the real file. -iquote would let a library's headers
    // find them too, before their own, so with libraries the copy names them by their paths.
    Words file =
        has_header_folders() ? Words{write_copy()} : Words{"-iquote", folder_, write_copy()};
    if (recipe_.form == Form::program) return file;
    const std::string_view header = header_for(recipe_.form);
    if (recipe_.compiler != Compiler::gcc || !flags().for_compiler().empty())
        return Words{"-include", require_kit().headers / header} + file;
    return Words{"-include", precompiled(compiler_for(recipe_), compile_flags(recipe_),
                                         fmt::format("#include \"{}\"\n", header))} +
           file;
}

/// Gives the compiler's messages.
std::string Unit::compile(const Words& arguments, const fs::path& scratch) const {
    const process::Finished compiler =
        run_compiler(compiler_for(recipe_), compile_flags(recipe_) + arguments, scratch);
    if (compiler.exit.succeeded()) return compiler.output;
    const Diagnostic error = first_error(compiler.output, *source_, folder_);
    throw CompileError{error, diagnostics_in(compiler.output, *source_, folder_), compiler.output,
                       advice_on(error.message, *source_, recipe_.form == Form::program)};
}

} // namespace tracecmp::toolchain
