#include "tools/subjects/program/mistakes_at_exit.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include <fmt/format.h>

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
            life.suspension = event.result != CallResult::threw ? &event : nullptr;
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

constexpr std::string_view leaked = "is never destroyed, so its frame leaks. It stays suspended to "
                                    "the end, and no one calls destroy() on its handle.";

/// Coroutines of one function that have made one mistake at one line.
struct Culprits {
    const Event* first = nullptr;
    std::int64_t count = 0;

    [[nodiscard]] trace::Mistake mistake(std::string_view what) const {
        using enum trace::Mistake::Kind;
        const std::string others =
            count == 1 ? ""
                       : fmt::format(" The same is true of {}.", counted(count - 1, "more call"));
        return {what == leaked ? never_destroyed : never_resumed, first->line, first->file,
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

} // namespace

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
        // A library may drop its helpers on purpose, as Asio does each that has started a wait.
        const bool is_helper =
            life.call != nullptr && life.call->is_library && life.call->depth > 0 && life.is_freed;
        if (lives.was_never_resumed(life) && !is_helper)
            blame(*life.suspension, why_it_stalls(life));
        // One that still runs was cut short by exit(), or by the end of main on another thread.
        if (!life.is_freed && life.call != nullptr && life.suspension != nullptr)
            blame(*life.call, leaked);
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

} // namespace tracecmp::subjects
