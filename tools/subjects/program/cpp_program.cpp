#include "tools/subjects/program/programs.hpp"

#include <filesystem>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "tools/subjects/compiled_cpp.hpp"
#include "tools/subjects/program/program_run.hpp"
#include "tools/support/numbers.hpp"

namespace tracecmp::subjects {
namespace {

using trace::CallResult;
using trace::Event;
using trace::EventKind;

/// A line of a coroutine function, whichever call of that function is at it.
using Spot = std::tuple<std::string, std::string, int>;

Spot spot_of(const Event& event) { return {event.coroutine, event.file, event.line}; }

/// What has become of one coroutine so far.
struct Life {
    const Event* call = nullptr;
    /// The await_suspend at which it stands. Null while it runs.
    const Event* suspension = nullptr;
    /// Whether that is a co_yield's. A generator's reader may stop whenever it likes.
    bool is_yielding = false;
    bool has_begun = false;
    bool has_ended = false;
    bool is_freed = false;
};

class Lives {
public:
    void follow(const Event& event) {
        Life& life = by_id[event.id];
        if (event.kind == EventKind::allocate) {
            life.call = &event;
            life.is_freed = event.result == CallResult::failed || event.result == CallResult::threw;
        } else if (event.kind == EventKind::await_suspend) {
            life.suspension = &event;
        } else if (event.kind == EventKind::await_resume) {
            if (life.suspension != nullptr) resumed_at.insert(spot_of(*life.suspension));
            life = {.call = life.call, .has_begun = true, .is_freed = life.is_freed};
        }
        life.is_yielding |= event.kind == EventKind::yield_value;
        life.has_ended |=
            event.kind == EventKind::final_suspend || event.kind == EventKind::unhandled_exception;
        life.is_freed |= event.kind == EventKind::free;
    }

    /// A coroutine that waits in a loop is left waiting in the end, and that is no mistake.
    [[nodiscard]] bool was_never_resumed(const Life& life) const {
        return life.suspension != nullptr && !life.has_ended && !life.is_yielding &&
               !resumed_at.contains(spot_of(*life.suspension));
    }

    std::map<int, Life> by_id;
    std::set<Spot> resumed_at;
};

/// Coroutines of one function that have made one mistake at one line.
struct Culprits {
    const Event* first = nullptr;
    std::int64_t count = 0;

    [[nodiscard]] trace::Mistake mistake(std::string_view what) const {
        const std::string others =
            count == 1 ? ""
                       : fmt::format(" The same is true of {}.", counted(count - 1, "more call"));
        return {first->line, first->file,
                fmt::format("{} #{} {}{}", first->coroutine, first->id, what, others)};
    }
};

constexpr std::string_view cancelled =
    "is destroyed while it waits, and never resumed, so the rest of its body does not run.";

std::string_view why_it_stalls(const Life& life) {
    if (!life.has_begun) {
        return "is never resumed. It suspends in initial_suspend, and no one starts it, so its "
               "body does not run.";
    }
    if (life.is_freed) return cancelled;
    return "is never resumed. It suspends here, and no one calls resume() on its handle, so the "
           "rest of its body does not run.";
}

/// The mistakes that show only once a C++ program has ended. The watcher itself names those that
/// happen at one moment, such as a resume after the end. Frames that were never destroyed, and
/// coroutines that no one resumed. One that is destroyed halfway may have been cancelled on
/// purpose, so it gets only a remark. The frames must be those of a whole run.
void add_mistakes_at_exit(const std::vector<trace::Frame>& frames, trace::ProgramRun& program) {
    Lives lives;
    for (const trace::Frame& frame : frames) {
        for (const Event& event : frame.events) lives.follow(event);
    }

    std::map<std::pair<Spot, std::string_view>, Culprits> found;
    const auto blame = [&](const Event& event, std::string_view what) {
        Culprits& culprits = found[{spot_of(event), what}];
        if (culprits.count++ == 0) culprits.first = &event;
    };
    for (const Life& life : lives.by_id | std::views::values) {
        if (lives.was_never_resumed(life)) blame(*life.suspension, why_it_stalls(life));
        // One that still runs was cut short by exit(), or by the end of main on another thread.
        if (!life.is_freed && life.call != nullptr && life.suspension != nullptr) {
            blame(*life.call, "is never destroyed, so its frame leaks. It stays suspended to the "
                              "end, and no one calls destroy() on its handle.");
        }
    }

    for (const auto& [key, culprits] : found) {
        trace::Mistake mistake = culprits.mistake(key.second);
        if (key.second == cancelled) {
            program.remarks.push_back(
                fmt::format("At {}{}, {}", mistake.file.empty() ? "line " : mistake.file + ':',
                            mistake.line, mistake.text));
        } else {
            program.mistakes.push_back(std::move(mistake));
        }
    }
    std::ranges::stable_sort(program.mistakes, {}, &trace::Mistake::line);
}

/// Keeps the first mistake of each line, since a loop may make one many times.
void drop_repeats(std::vector<trace::Mistake>& mistakes) {
    std::set<std::pair<std::string, int>> lines;
    std::erase_if(mistakes, [&](const trace::Mistake& mistake) {
        return !lines.emplace(mistake.file, mistake.line).second;
    });
}

} // namespace

Subject cpp_program(const trace::Source& source, toolchain::Recipe recipe) {
    recipe.form = toolchain::Form::program;
    const toolchain::CppProgram program = toolchain::compile_cpp(source, recipe);
    const trace::Identity identity{std::filesystem::path{source.path}.filename(),
                                   trace::Style::other, source};

    const auto start = [=](const trace::Scenario& scenario) {
        const auto read_fault = [&](process::Fault plain, const trace::Json& fault_reply) {
            return explain_fault(std::move(plain), fault_reply, program, source);
        };
        trace::Trace trace = trace_program(identity, cpp_launch(program, {}), scenario, read_fault);
        auto& run = std::get<trace::ProgramRun>(trace.kind);
        if (recipe.has_hooks) {
            remark_if_uneventful(trace, trace.layouts.empty() ? "It has no coroutine"
                                                              : "It called no coroutine");
        } else {
            // Without hooks there are no events, and the watcher sends its totals only at the end.
            trace.not_reached.reset();
            if (!run.exit_status) trace.frames.front().unrecorded.add(trace::Aspect::allocations);
        }
        add_what_the_compiler_said(program, trace);
        run.elisions = program.elisions;
        drop_repeats(run.mistakes);
        // They are told from the story, so that must be whole.
        if (run.exit_status && !trace.frames.back().running)
            add_mistakes_at_exit(trace.frames, run);
        return trace;
    };
    return {identity, start};
}

} // namespace tracecmp::subjects
