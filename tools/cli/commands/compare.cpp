// tracecmp (EFFECT | FILE)...
#include "tools/cli/builds.hpp"
#include "tools/cli/file_operands.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/cli/selection.hpp"
#include "tools/cli/watch.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json.hpp"
#include "tools/views/json_document.hpp"
#include "tools/views/table.hpp"

namespace tracecmp::cli::compare_command {
namespace {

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

Status compare(Selection selection, const Invocation& invocation) {
    const Format format = format_from(invocation);
    const bool summary = invocation.has("--summary");
    selection.scenario.inspect =
        (format == Format::json && !summary) || asks_for_builds(invocation);
    const trace::Comparison comparison =
        selection.compare(summary ? subjects::Keep::totals_only : subjects::Keep::every_frame);

    if (format == Format::json) {
        tell_caveats(comparison);
        if (!invocation.has("--sparse")) tell_if_json_is_bulky(comparison);
        views::write_json(comparison, print,
                          invocation.has("--sparse") ? views::ListObjects::changed
                                                     : views::ListObjects::all);
    } else {
        print(views::table(comparison, terminal_from(invocation)));
    }
    return status_of(comparison);
}

Status compare_on_each_save(const Invocation& invocation) {
    // What no save could mend ends the program now.
    scenario_from(invocation);
    criteria_from(invocation);
    budget_from(invocation);
    check_file_operands(invocation);
    const std::vector<std::string> files = file_operands(invocation);
    if (files.empty()) throw Trouble{"--watch applies to files, and none is named"};

    Status last = Status::trouble;
    const auto run = [&] {
        last = Status::trouble;
        last = compare(select(invocation), invocation);
    };
    const std::vector<std::string> cpp_files = operands_of_kind(invocation, OperandKind::cpp);
    watch({files.begin(), files.end()}, run,
          [&] { return Paths{cpp_files.begin(), cpp_files.end()}; });
    return last;
}

Status run(const Invocation& invocation) {
    // A wrong flag is refused before anything is compiled.
    if (format_from(invocation) != Format::json && invocation.has("--sparse"))
        throw Trouble{"--sparse applies to JSON: add --format json"};
    terminal_from(invocation);
    if (invocation.has("--watch")) return compare_on_each_save(invocation);
    return compare(select(invocation), invocation);
}

Command describe() {
    return {
        .summary =
            "Runs a game effect as a C#-style state machine, a std::generator and an awaitable, "
            "frame by frame under a model of Unity's scheduler, and compares them. A FILE is your "
            "own: a Unity script (.cs), a C++ effect (.cpp), a program in either language, or a "
            "trace (.json).",
        .operands = "(EFFECT | FILE)...",
        .flags = selection_flags() +
                 Flags{{"--summary", "", "Keep and show only the totals."},
                       {"--sparse", "",
                        "In JSON, list an object only in the frames in which it changes."},
                       {"--watch", "", "Run again whenever one of the files is saved."}} +
                 format_flags() + terminal_flags(),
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
        .run = run};
}

const Registration registration{0, describe};

} // namespace
} // namespace tracecmp::cli::compare_command
