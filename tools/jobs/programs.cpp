// Operands that are programs: files with a main of their own, and C# files with only an iterator.
#include <algorithm>

#include "tools/jobs/operands.hpp"
#include "tools/jobs/script_setup.hpp"
#include "tools/source/cpp_file.hpp"
#include "tools/source/script_outline.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/cpp_outline.hpp"
#include "tools/subjects/program/programs.hpp"
#include "tools/support/files.hpp"
#include "tools/toolchain/own_files.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::jobs {
namespace {

/// The first flag that was given and that no program takes.
std::optional<std::string> flag_of_effects(const RunRequest& request) {
    for (const Restriction& restriction : request.restrictions) {
        if (restriction.programs == Programs::none) return restriction.flag;
    }
    // Of all that can be ignored, a program has only the code that never ran.
    for (const std::string& word : words_for(request.criteria.ignored)) {
        if (word != word_for(trace::Aspect::unreached)) return "--ignore " + word;
    }
    return std::nullopt;
}

bool may_be_part(subjects::CppOutline::Kind kind) {
    using enum subjects::CppOutline::Kind;
    return kind != effect && kind != script;
}

/// Whether its own text, or that of one of the user's headers, has a main.
bool shows_main(const trace::Source& source, const toolchain::CppFlags& flags) {
    return std::ranges::any_of(
        toolchain::own_files(source, flags.for_file(source.path), source.path),
        [](const auto& file) { return source::has_main(read_file(file)); });
}

/// Whether the first .cs file has an iterator to walk. A plain IEnumerator is a Unity coroutine
/// too. It runs as one in a Unity project, or if the rest of the request suggests that.
bool is_walked(const RunRequest& request, bool is_beside_a_program) {
    const Names files = request.named(Kind::csharp);
    const auto uses_unity = [](const auto& file) { return source::outline_of(file).uses_unity; };
    const source::ScriptOutline first = source::outline_of(files.front());
    if (!first.has_yield || std::ranges::any_of(files, uses_unity)) return false;
    if (is_beside_a_program || !first.has_coroutine) return true;
    return request.operands.size() == 1 && !flag_of_effects(request) &&
           !project_for(files.front(), request);
}

void add_csharp_program(Draft& draft, const std::string& file, const Names& programs) {
    note_if_pasted(file, draft.notices);
    std::vector<std::filesystem::path> files{file};
    for (const std::string& other : draft.request.named(Kind::csharp)) {
        if (!std::ranges::contains(programs, other)) files.emplace_back(other);
    }
    draft.add(csharp_program(files, script_options(file, draft.request, draft.csharp)),
              draft.add_title(file));
}

void add_cpp_program(Draft& draft, const std::string& file, const Names& programs) {
    const BuildChoices& choices = draft.request.builds;
    std::vector<Build> builds = choices.all();
    std::vector<trace::Source> parts;
    for (const std::string& other : draft.request.named(Kind::cpp)) {
        if (!std::ranges::contains(programs, other)) parts.push_back(source::read_source(other));
    }
    const bool label_is_enough = builds.size() > 1 && programs.size() == 1;
    const std::string title = draft.add_title(file);
    const trace::Source source = source::read_source(file);
    for (Build& build : builds) {
        // Hooks get in the way of an optimiser, so builds that are set side by side have none.
        build.options.recipe.has_hooks =
            choices.protocol || (builds.size() == 1 && choices.levels.empty());
        build.options.recipe.flags = choices.flags;
        build.options.recipe.parts = parts;
        const std::string name = label_is_enough ? build.label : build.name_for(title);
        draft.add(subjects::cpp_program(source, build.options.recipe), name);
        draft.recipes[name] = {.form = toolchain::Form::program, .flags = choices.flags};
        if (&build == builds.data())
            add_cpp_lowerer(
                draft, name,
                [=] {
                    return prove::CppInput{source,
                                           {.form = toolchain::Form::program,
                                            .flags = build.options.recipe.flags,
                                            .parts = parts}};
                },
                source);
    }
}

} // namespace

/// The preprocessor is asked only if the text leaves a doubt: a
/// main may stand under an #if, or come from a library's header.
Names cpp_files_with_main(const RunRequest& request) {
    const toolchain::CppFlags& flags = request.builds.flags;
    std::vector<trace::Source> likely;
    std::vector<trace::Source> possible;
    for (const std::string& file : request.named(Kind::cpp)) {
        const trace::Source source = source::read_source(file);
        const auto kind = subjects::cpp_outline_of(source, flags).kind;
        if (kind == subjects::CppOutline::Kind::other) possible.push_back(source);
        if (kind == subjects::CppOutline::Kind::program ||
            (may_be_part(kind) && shows_main(source, flags)))
            likely.push_back(source);
    }
    if (likely.size() == 1) return {likely.front().path};

    Names files;
    for (const trace::Source& source : likely.empty() ? possible : likely) {
        if (toolchain::gets_main(source, flags)) files.push_back(source.path);
    }
    return files;
}

void check_program_flags(const RunRequest& request, bool has_walked_iterator) {
    if (const auto flag = flag_of_effects(request))
        throw Trouble{"{} applies to an effect or a Unity script, and not to a program", *flag};
    if (request.builds.protocol && !request.builds.levels.empty()) {
        throw Trouble{"a program's events come from a build with hooks, which is never optimised: "
                      "leave out --opt or --protocol"};
    }
    for (const auto& [flag, need, programs] : request.restrictions) {
        if (programs == Programs::without_main && !has_walked_iterator)
            throw Trouble{"{} does not apply to a program, whose main makes the calls itself",
                          flag};
    }
    if (request.translates()) {
        throw Trouble{"--variants applies to a Unity script, and {} is a program",
                      request.named(Kind::csharp).front()};
    }
}

Names programs_among(const RunRequest& request, const SavedTraces& saved) {
    Names programs;
    Names traces;
    const Names cpp_programs = cpp_files_with_main(request);
    for (const Operand& operand : request.operands) {
        if (std::ranges::contains(cpp_programs, operand.name) ||
            (operand.kind == Kind::csharp && source::outline_of(operand.name).is_program()))
            programs.push_back(operand.name);
        if (operand.kind == Kind::trace && saved.is_program(operand.name))
            traces.push_back(operand.name);
    }
    const Names csharp_files = request.named(Kind::csharp);
    const bool has_csharp_main =
        std::ranges::find_first_of(programs, csharp_files) != programs.end();
    const bool walks = !csharp_files.empty() && !has_csharp_main &&
                       is_walked(request, !programs.empty() || !traces.empty());
    if (walks) programs.push_back(csharp_files.front());
    programs.insert(programs.end(), traces.begin(), traces.end());
    if (programs.empty()) return programs;

    for (const auto& [kind, name] : request.operands) {
        if (std::ranges::contains(programs, name)) continue;
        if (kind == Kind::csharp && (has_csharp_main || walks)) continue;
        if (kind == Kind::cpp && !cpp_programs.empty() &&
            may_be_part(
                subjects::cpp_outline_of(source::read_source(name), request.builds.flags).kind))
            continue;
        throw Trouble{"{} is a program and {} is an effect, so they cannot be compared: a program "
                      "has only what it prints, and no scene; `tracecmp report --each` gives "
                      "each a page of its own",
                      programs.front(), name};
    }
    check_program_flags(request, walks);
    return programs;
}

void add_program(Draft& draft, const Operand& file, const Names& programs) {
    if (file.kind == Kind::cpp) {
        if (std::ranges::contains(programs, file.name)) add_cpp_program(draft, file.name, programs);
    } else if (std::ranges::contains(programs, file.name)) {
        add_csharp_program(draft, file.name, programs);
    } else if (source::outline_of(file.name).has_yield) {
        draft.notices.push_back(file.name + " is compiled with the program, and its iterators run "
                                            "only if that calls them");
    }
}

} // namespace tracecmp::jobs
