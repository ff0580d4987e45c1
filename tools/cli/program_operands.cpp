#include "tools/cli/program_operands.hpp"

#include <algorithm>
#include <array>

#include "tools/cli/builds.hpp"
#include "tools/cli/file_operands.hpp"
#include "tools/cli/project_flags.hpp"
#include "tools/source/script_outline.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/cpp_outline.hpp"
#include "tools/subjects/program/cpp_program.hpp"
#include "tools/subjects/program/csharp_program.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {
namespace {

constexpr auto flags_of_effects = std::to_array(
    {"--dt", "--time-scale", "--stop-at", "--seed", "--press", "--call", "--follow-update",
     "--from", "--vs", "--pooled", "--tolerance", "--max-allocations", "--max-bytes"});

/// Null if there is none.
const char* first_flag_of_effects(const Invocation& invocation) {
    const auto* flag = std::ranges::find_if(flags_of_effects,
                                            [&](const char* name) { return invocation.has(name); });
    if (flag != flags_of_effects.end()) return *flag;
    const bool ignores_an_aspect = std::ranges::any_of(
        invocation.values("--ignore"), [](const std::string& what) { return what != "unreached"; });
    return ignores_an_aspect ? "--ignore" : nullptr;
}

bool has_main(const std::string& file) {
    if (kind_of(file) == OperandKind::script) return source::outline_of(file).is_program();
    return kind_of(file) == OperandKind::cpp &&
           subjects::cpp_outline_of(source::read_source(file)).kind ==
               subjects::CppOutline::Kind::program;
}

/// A plain IEnumerator is a Unity coroutine too. It runs as one in a Unity project, or if the
/// command line suggests that.
bool is_walked(const std::vector<std::string>& scripts, bool beside_a_program,
               const Invocation& invocation) {
    const auto uses_unity = [](const std::string& file) {
        return source::outline_of(file).uses_unity;
    };
    const source::ScriptOutline first = source::outline_of(scripts.front());
    if (!first.has_yield || std::ranges::any_of(scripts, uses_unity)) return false;
    if (beside_a_program || !first.has_coroutine) return true;
    return invocation.operands.size() == 1 && first_flag_of_effects(invocation) == nullptr &&
           !project_for(scripts.front(), invocation);
}

} // namespace

std::vector<std::string> program_operands(const Invocation& invocation, bool beside_a_program) {
    std::vector<std::string> programs = invocation.operands;
    std::erase_if(programs, [](const std::string& file) { return !has_main(file); });

    const std::vector<std::string> scripts = operands_of_kind(invocation, OperandKind::script);
    if (!scripts.empty() && std::ranges::find_first_of(programs, scripts) == programs.end() &&
        is_walked(scripts, beside_a_program || !programs.empty(), invocation))
        programs.push_back(scripts.front());
    return programs;
}

void check_program_flags(const Invocation& invocation) {
    if (const char* flag = first_flag_of_effects(invocation))
        throw Trouble{"{} applies to an effect or a Unity script, and not to a program", flag};
    if (invocation.has("--protocol") && invocation.has("--opt")) {
        throw Trouble{"a program's events come from a build with hooks, which is never optimised: "
                      "leave out --opt or --protocol"};
    }
    const std::vector<std::string> scripts = operands_of_kind(invocation, OperandKind::script);
    for (const char* flag : {"--set", "--coroutine"}) {
        if (invocation.has(flag) && (scripts.empty() || std::ranges::any_of(scripts, has_main)))
            throw Trouble{"{} does not apply to a program, whose main makes the calls itself",
                          flag};
    }
}

std::vector<trace::Subject> program_subjects(const std::string& file, const std::string& name,
                                             const std::vector<std::string>& programs,
                                             const Invocation& invocation) {
    std::vector<trace::Subject> all;
    if (kind_of(file) == OperandKind::script) {
        std::vector<std::filesystem::path> files{file};
        for (const std::string& other : operands_of_kind(invocation, OperandKind::script)) {
            if (!std::ranges::contains(programs, other)) files.emplace_back(other);
        }
        all.push_back(subjects::csharp_program(files, script_options_for(file, invocation)));
        all.back().name = name;
        return all;
    }

    // Hooks get in the way of an optimiser, so builds that are set side by side have none.
    std::vector<Build> builds = builds_from(invocation);
    const bool has_hooks =
        invocation.has("--protocol") || (builds.size() == 1 && !invocation.has("--opt"));
    const trace::Source source = source::read_source(file);
    for (Build& build : builds) {
        build.recipe.has_hooks = has_hooks;
        all.push_back(subjects::cpp_program(source, build.recipe));
        const bool label_is_enough = builds.size() > 1 && invocation.operands.size() == 1;
        all.back().name = label_is_enough ? build.label : build.name_for(name);
    }
    return all;
}

} // namespace tracecmp::cli
