// tracecmp step (EFFECT | FILE)...
#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/views/stepper/stepper.hpp"

namespace tracecmp::cli::step_command {
namespace {

namespace stepper = views::stepper;

struct Request : jobs::RunRequest {
    views::Terminal terminal = usual_terminal();
    bool is_light = false;
};

Status run(Request& request, const CommandLine& line) {
    read_operands(line, request);
    const views::ReportedEffect stepped = unwrap(jobs::step(request));
    const trace::Comparison& comparison = stepped.comparison;
    stepper::require_terminal();

    stepper::Session session{comparison, stepped.original ? &*stepped.original : nullptr};
    std::optional<trace::Identity> pane;
    for (const views::Generated& code : stepped.generated)
        session.add_generated(pane.emplace(code.pane()), code.script);
    if (request.is_light) session.palette = stepper::Palette::light;
    if (!request.terminal.color) session.palette = stepper::Palette::none;
    stepper::run(session);
    tell_caveats(comparison);
    return status_of(comparison);
}

Command describe(Request& request) {
    return {.name = "step",
            .summary = "Steps through an effect, forwards and backwards, in all variants at once.",
            .operands = "(EFFECT | FILE)...",
            .offers = {Takes::effects, Takes::files},
            .flags = Flags{{"--light", "", "Start with dark text on white.",
                            sets(request.is_light, true)}} +
                     without(terminal_flags(request.terminal), {"--width"}) + run_flags(request),
            .groups_flags = true,
            .examples = {"tracecmp step TimeWarp", "tracecmp step Combo --csharp",
                         "tracecmp step Shield --stop-at 2"},
            .player = {&request, jobs::Playing::comparison}};
}

const Registration registration{35, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::step_command
