// tracecmp (EFFECT | FILE)...
#include "tools/cli/page_answer.hpp"
#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/cli/watch.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/json_document.hpp"
#include "tools/views/table.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli::compare_command {
namespace {

struct Request : jobs::CompareRequest, Output {
    views::ListObjects objects = views::ListObjects::all;
    bool watches = false;
};

/// Schema 1 lists every object in every frame, and programs rely on that. So less must be asked
/// for.
void tell_if_json_is_bulky(const trace::Comparison& comparison) {
    constexpr std::int64_t most_without_a_word = 100'000;
    std::int64_t objects = 0;
    for (const trace::Trace& trace : comparison.traces) {
        for (const trace::Frame& frame : trace.frames) objects += std::ssize(frame.scene.objects);
    }
    if (objects <= most_without_a_word) return;
    tell(fmt::format("the JSON lists every object in every frame, {} in all; --sparse lists only "
                     "those that change",
                     grouped(objects)));
}

Status compare_once(const Request& request) {
    const trace::Comparison comparison = unwrap(jobs::compare(request));
    if (request.is_json) {
        tell_caveats(comparison);
        if (request.objects == views::ListObjects::all) tell_if_json_is_bulky(comparison);
        views::write_json(comparison, print, request.objects);
    } else {
        print(views::table(comparison, request.terminal));
    }
    conclude(conclusion_of(comparison));
    return status_of(comparison);
}

/// A player knows a program's coroutines and allocations from its events. A build without hooks,
/// such as an optimised one, has none.
bool has_only_output_to_play(const trace::Trace& run) {
    return run.is_program() && run.event_count == 0;
}

Status compare_for_page(const Request& request, PageAnswer& answer) {
    const views::ReportedEffect page = unwrap(jobs::compare_to_play(request));
    answer.text_first = std::ranges::any_of(page.comparison.traces, has_only_output_to_play);
    print(answer.play(page) && !answer.text_first
              ? views::cost_verdict(page.comparison, request.terminal)
              : views::table(page.comparison, request.terminal));
    conclude(conclusion_of(page.comparison));
    return status_of(page.comparison);
}

Status run(Request& request, const CommandLine& line) {
    conclude(Conclusion::not_run);
    if (!request.is_json && request.objects == views::ListObjects::changed)
        throw Trouble{"--sparse applies to JSON: add --format json"};
    read_operands(line, request);
    request.inspect = request.is_json && request.keep == subjects::Keep::every_frame;
    if (PageAnswer* answer = page_answer();
        answer != nullptr && !request.is_json && request.keep == subjects::Keep::every_frame)
        return compare_for_page(request, *answer);
    if (!request.watches) return compare_once(request);

    request.validate(); // What no save could mend ends the program now.
    return watch(request, request.builds.flags, [&] { return compare_once(request); });
}

Command describe(Request& request) {
    return {
        .summary =
            "Runs a game effect as a C#-style state machine, a std::generator and an awaitable, "
            "frame by frame under a model of Unity's scheduler, and compares them. A FILE is your "
            "own: a Unity script (.cs), a C++ effect (.cpp), a program in either language, or a "
            "trace (.json).",
        .operands = "(EFFECT | FILE)...",
        .offers = {Takes::effects, Takes::files},
        .flags = Flags{{"--summary", "", "Keep and show only the totals.",
                        sets(request.keep, subjects::Keep::totals_only)},
                       {"--sparse", "",
                        "In JSON, list an object only in the frames in which it changes.",
                        sets(request.objects, views::ListObjects::changed)},
                       watch_flag(request.watches)} +
                 output_flags(request) + run_flags(request),
        .groups_flags = true,
        .examples = {"tracecmp TimeWarp", "tracecmp TimeWarp --variants lowered,functor",
                     "tracecmp Heartbeat HeartbeatCached --set period=0.5",
                     "tracecmp Shield --stop-at 2 --csharp",
                     "tracecmp Countdown --dt 1/60,1/60,0.4 --format json",
                     "tracecmp CameraShake.cs shake.cpp --set duration=0.5",
                     "tracecmp Assets/Scripts/Door.cs --from Hall.unity:Gate --call Open@3",
                     "tracecmp fibonacci.cpp",
                     "tracecmp fibonacci.cpp --compiler gcc,clang --opt 0,2",
                     "tracecmp old/Hud.cs new/Hud.cs --summary",
                     "tracecmp Hud.cs --max-allocations 0",
                     "tracecmp TimeWarp my_time_warp.cpp --watch"},
        .player = {&request, jobs::Playing::comparison}};
}

const Registration registration{0, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::compare_command
