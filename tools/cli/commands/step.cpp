// tracecmp step (EFFECT | FILE)...
#include <algorithm>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/frame_cap.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/selection.hpp"
#include "tools/views/stepper/stepper.hpp"

namespace tracecmp::cli::step_command {
namespace {

namespace stepper = views::stepper;

/// The C# original, if these are a catalog effect's variants and it is not among them.
std::optional<trace::Identity> original_of(const trace::Comparison& comparison) {
    if (!std::ranges::contains(catalog::effect_names(), comparison.effect) ||
        std::ranges::contains(comparison.traces, trace::Style::csharp, &trace::Trace::style)) {
        return std::nullopt;
    }
    const catalog::Effect& effect = catalog::find_effect(comparison.effect);
    // A user's file may have the name of an effect and nothing else of it.
    const bool from_catalog =
        std::ranges::contains(variant_names(effect), comparison.traces.front().name);
    return from_catalog ? std::optional{identity(effect, "csharp")} : std::nullopt;
}

Status run(const Invocation& invocation) {
    const bool color = terminal_from(invocation).color;
    Selection selection = select(invocation);
    refuse_long_runs(selection.scenario, "step");
    stepper::require_terminal();
    selection.scenario.inspect = true;
    const trace::Comparison comparison = selection.compare();

    const std::optional<trace::Identity> original = original_of(comparison);
    stepper::Session session{comparison, original ? &*original : nullptr};
    // The screen has room for one script's generated code.
    selection.lowerers.resize(std::min(selection.lowerers.size(), std::size_t{1}));
    std::optional<trace::Identity> pane;
    for (const views::Generated& generated : selection.generated())
        session.add_generated(pane.emplace(generated.pane()), generated.script);
    if (invocation.has("--light")) session.palette = stepper::Palette::light;
    if (!color) session.palette = stepper::Palette::none;
    stepper::run(session);
    tell_caveats(comparison);
    return status_of(comparison);
}

Command describe() {
    Flags looks = terminal_flags() + Flags{{"--light", "", "Start with dark text on white."}};
    std::erase_if(looks, [](const Flag& flag) { return flag.long_name() == "--width"; });
    return {.name = "step",
            .summary = "Steps through an effect, forwards and backwards, in all variants at once.",
            .operands = "(EFFECT | FILE)...",
            .flags = selection_flags() + looks,
            .examples = {"tracecmp step TimeWarp", "tracecmp step Combo --csharp",
                         "tracecmp step Shield --stop-at 2"},
            .run = run};
}

const Registration registration{35, describe};

} // namespace
} // namespace tracecmp::cli::step_command
