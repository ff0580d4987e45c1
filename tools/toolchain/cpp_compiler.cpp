#include "tools/toolchain/cpp_compiler.hpp"

#include <fmt/ranges.h>

#include "tools/process/cache.hpp"
#include "tools/source/cpp_file.hpp"
#include "tools/support/files.hpp"
#include "tools/support/in_parallel.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/toolchain/library_calls.hpp"
#include "tools/toolchain/own_files.hpp"
#include "tools/toolchain/preprocessed.hpp"
#include "tools/toolchain/unit.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr int first_gcc_with_dump = 15;
constexpr std::size_t programs_kept = 50;

Unit main_unit(const trace::Source& source, const Recipe& recipe) {
    return {source, compiled_name(source), recipe};
}

std::vector<Unit> units_of(const trace::Source& source, const Recipe& recipe) {
    std::vector<Unit> units{main_unit(source, recipe)};
    for (const trace::Source& part : recipe.parts)
        units.emplace_back(part, printable(fs::absolute(part.path).string()), recipe);
    return units;
}

std::vector<Object> objects_of(const std::vector<Unit>& units) {
    return mapped_in_parallel(units, [](const Unit& unit) { return unit.object(); });
}

/// Changes whenever one of the user's libraries is built anew.
std::string stamps_of_libraries(const CppFlags& flags) {
    std::vector<fs::path> files = flags.library_files();
    for (const std::string& name : flags.libraries) {
        if (const auto file = kit_compiler().library("lib" + name + ".a")) files.push_back(*file);
    }
    return fmt::to_string(
        fmt::join(mapped(files,
                         [](const fs::path& file) {
                             return stamp_of(file).changed.time_since_epoch().count();
                         }),
                  " "));
}

/// Each missing symbol that one of the user's source files asks for, or else the first error.
std::vector<Diagnostic> link_errors(const std::string& output, const trace::Source& source,
                                    const Recipe& recipe) {
    std::vector<trace::Source> files{source};
    append(files, recipe.parts);
    std::vector<Diagnostic> errors;
    for (const std::string_view line : lines_in(output)) {
        for (const trace::Source& file : files) {
            if (line.contains("undefined reference") && first_line_named(line, file) != 0)
                errors.push_back(first_error(line, file, folder_of(file)));
        }
    }
    if (errors.empty()) errors.push_back(first_error(output, source, folder_of(source)));
    return errors;
}

fs::path linked(const std::vector<Object>& objects, const trace::Source& source,
                const Recipe& recipe) {
    const Kit& kit = require_kit();
    const std::vector<fs::path> files = mapped(objects, &Object::file);
    const Words arguments = link_arguments(recipe, files);
    const auto link = [&](const fs::path& out) {
        const Words stubs =
            recipe.has_hooks && !recipe.flags.libraries.empty() ? stubs_for(files, out) : Words{};
        const process::Finished linker =
            run_compiler(kit.compiler, stubs + arguments + Words{"-o", out / "effect"}, out);
        if (!linker.exit.succeeded()) {
            const std::vector<Diagnostic> errors = link_errors(linker.output, source, recipe);
            throw CompileError{
                errors.front(), errors, linker.output,
                advice_on(errors.front().message, source, recipe.form == Form::program)};
        }
        process::prune_cache("programs", programs_kept);
    };
    const std::string how = fmt::format("{}{}{}{}", kit.compiler_stamp, kit.libraries_stamp,
                                        stamps_of_libraries(recipe.flags), arguments);
    return process::cached_folder("programs", {how}, link) / "effect";
}

} // namespace

void check_compiles(const trace::Source& source, const Recipe& recipe) {
    objects_of(units_of(source, recipe));
}

CppProgram compile_cpp(const trace::Source& source, const Recipe& recipe) {
    const std::vector<Unit> units = units_of(source, recipe);
    std::vector<Object> objects = objects_of(units);

    CppProgram program{linked(objects, source, recipe), recipe, compiled_name(source)};
    program.main_file = fs::weakly_canonical(fs::absolute(source.path));
    for (std::size_t i = 0; i < units.size(); ++i) {
        const CppFlags& flags = units[i].flags();
        const trace::Source& file = i == 0 ? source : recipe.parts[i - 1];
        append(program.warnings, diagnostics_in(objects[i].messages, file, folder_of(file)));
        append(program.elisions, elisions_in(objects[i].messages));
        program.coroutine_texts.merge(objects[i].coroutine_texts);
        program.own_files.merge(own_files(file, flags, source.path));
        for (const auto& folders : {flags.include_folders, flags.system_folders})
            program.header_folders.insert(folders.begin(), folders.end());
    }
    if (recipe.form != Form::program) program.header_folders.insert(require_kit().headers);
    return program;
}

std::optional<std::string> coroutine_dump(const trace::Source& source, const Recipe& recipe) {
    if (kit_compiler().major < first_gcc_with_dump) return {};
    return main_unit(source, recipe).dump();
}

std::vector<fs::path> headers_of(const trace::Source& source, const CppFlags& flags) {
    return main_unit(source, {.flags = flags}).headers();
}

bool gets_main(const trace::Source& source, const CppFlags& flags) {
    try {
        return declares_main(
            main_unit(source, {.form = Form::program, .flags = flags}).preprocessed());
    } catch (const CompileError&) {
        return source::has_main(source.text); // Its build meets the same error, and shows it.
    }
}

std::vector<std::string> editor_flags() {
    const Kit& kit = require_kit();
    Words flags{"-xc++", "-std=c++23", "-I" + kit.headers.string(), "-include",
                kit.headers / header_for(Form::effect)};

    // The editor's own standard library may have no <generator>, so it is given the compiler's.
    const process::ScratchFolder scratch;
    const process::Finished search =
        run_compiler(kit.compiler, {"-xc++", "-E", "-v", "/dev/null"}, scratch.path());
    for (const std::string_view line : lines_in(search.output)) {
        if (line.starts_with(" /") && line.contains("/c++") &&
            is_directory(fs::path{line.substr(1)}))
            flags.push_back("-isystem" + fs::canonical(line.substr(1)).string());
    }
    return flags;
}

} // namespace tracecmp::toolchain
