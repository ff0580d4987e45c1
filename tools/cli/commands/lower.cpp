// tracecmp lower (EFFECT | FILE.cs...)
#include <algorithm>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/csharp_flags.hpp"
#include "tools/cli/effect_operands.hpp"
#include "tools/cli/file_operands.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/project_flags.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/cli/watch.hpp"
#include "tools/lower/lower.hpp"
#include "tools/lower/lowering_json.hpp"
#include "tools/process/cache.hpp"
#include "tools/prove/lowering/lowered_script.hpp"
#include "tools/support/names.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/listing/lowering_listing.hpp"

namespace tracecmp::cli::lower_command {
namespace {

using Names = std::vector<std::string>;

/// An effect's C# original, or a script and the files that it needs.
Paths files_from(const Invocation& invocation) {
    const Names& operands = invocation.operands;
    if (operands.size() == 1 && kind_of(operands[0]) == OperandKind::effect) {
        for (const Flag& flag : project_flags()) {
            if (invocation.has(flag.names))
                throw Trouble{"{} applies to a .cs file, and none is named", flag.names};
        }
        const trace::Source original =
            catalog::identity(effect_named(operands[0]), "csharp").source;
        return {process::unpacked(original.path) / original.path};
    }
    if (operands.empty() || operands_of_kind(invocation, OperandKind::script) != operands)
        throw Trouble{"lower takes one effect, or a .cs file and any others that it needs"};
    check_file_operands(invocation);
    return {operands.begin(), operands.end()};
}

Names stages_from(const Invocation& invocation) {
    Names all{lower::stage_names.begin(), lower::stage_names.end()};
    const Names asked = invocation.values("--pass");
    for (const std::string& name : asked) {
        if (!std::ranges::contains(all, name))
            throw Trouble{"there is no pass '{}': {}", name, suggestion(name, all)};
    }
    if (!asked.empty() && invocation.has("--passes"))
        throw Trouble{"--passes shows them all, and --pass one: give only one of the two"};
    return invocation.has("--passes") ? all : asked;
}

/// A script that cannot be run can often still be lowered, and then does without its saved values.
Names saved_values_for_proof(const Paths& files, subjects::ScriptOptions options,
                             const Invocation& invocation, trace::Scenario& scenario) {
    options.coroutine.reset();
    try {
        return add_saved_values(files, options, invocation, scenario);
    } catch (const Trouble&) {
        if (invocation.has("--from")) throw;
        return {};
    }
}

Status lower_once(const Invocation& invocation) {
    const Format format = format_from(invocation);
    const views::Terminal terminal = terminal_from(invocation);
    const Names stages = stages_from(invocation);
    const Paths files = files_from(invocation);
    tell_if_pasted(files.front());
    const subjects::ScriptOptions options = script_options_for(files.front(), invocation);
    trace::Scenario scenario = scenario_from(invocation);
    Names notices = saved_values_for_proof(files, options, invocation, scenario);
    const lower::LoweredFile file = prove::lowered_script(files, options, scenario);
    if (!file.project_notice.empty()) notices.insert(notices.begin(), file.project_notice);
    for (const std::string& notice : notices) tell(fmt::format("{}: {}", file.name, notice));
    print(format == Format::json ? trace::json_text(lowered_to_json(file, stages)) + '\n'
                                 : views::lowering_listing(file, stages, terminal));

    const auto any = [&](const auto& is_so) { return std::ranges::any_of(file.iterators, is_so); };
    if (any([](const lower::Lowering& it) { return it.proof.disagrees(); }))
        return Status::diverged;
    return any([](const lower::Lowering& it) { return !it.refusal.empty(); }) ? Status::trouble
                                                                              : Status::ok;
}

Status run(const Invocation& invocation) {
    if (!invocation.has("--watch")) return lower_once(invocation);
    // What no save could mend ends the program now.
    stages_from(invocation);
    const Paths files = files_from(invocation);
    if (file_operands(invocation).empty())
        throw Trouble{"--watch applies to files, and none is named"};

    Status last = Status::trouble;
    const auto once = [&] {
        last = Status::trouble;
        last = lower_once(invocation);
    };
    watch(files, once, [] { return Paths{}; });
    return last;
}

Command describe() {
    Flags scenario = scenario_flags();
    std::erase_if(scenario, [](const Flag& flag) { return flag.long_name() == "--stop-at"; });
    return {
        .name = "lower",
        .summary = "Show the class that a C# iterator becomes, and why each local is a field or is "
                   "not. The class is checked against the one that Roslyn makes.",
        .operands = "(EFFECT | FILE.cs...)",
        .flags = Flags{{"--coroutine", "NAME", "Lower only the iterator of that name."},
                       {"--passes", "", "Show the method after each pass of the compiler."},
                       {"--pass", "NAME",
                        fmt::format("Show it after one: {}.", fmt::join(lower::stage_names, ", "))},
                       runtime_flag(),
                       {"--csharp-debug", "", "Lower it as a debug build does."},
                       {"--watch", "", "Run again whenever one of the files is saved."}} +
                 project_flags() + scenario + format_flags() + terminal_flags(),
        .examples = {"tracecmp lower Mine.cs", "tracecmp lower TimeWarp --passes",
                     "tracecmp lower Mine.cs --coroutine Fade --csharp-debug"},
        .run = run};
}

const Registration registration{25, describe};

} // namespace
} // namespace tracecmp::cli::lower_command
