#include "tools/views/event_steps.hpp"

#include <algorithm>
#include <ranges>

#include "tools/source/suspension_points.hpp"
#include "tools/trace/vocabulary.hpp"
#include "tools/views/story.hpp"

namespace tracecmp::views {
namespace {

using trace::CallResult;
using trace::Event;
using trace::EventKind;
using trace::Step;
using trace::StepResult;
using trace::WaitKind;

/// Follows the coroutines of one run through its events.
class Standings {
public:
    explicit Standings(const trace::Trace& trace)
        : words_{trace}, points_{source::find_suspension_points(trace.source, trace.style)} {}

    Step after(const Event& event) {
        Life& life = lives_[event.id];
        Step& step = life.step;
        step.id = event.id;
        step.coroutine = event.coroutine;
        step.line = event.line;
        step.file = event.file;
        step.call = call_of(event);
        // The ramp converts the return object once the coroutine has suspended.
        if (event.kind == EventKind::conversion) return step;
        if (!event.moves_struct) step.point = 0;
        if (event.is_async) {
            follow_async(event, step);
        } else if (event.has_csharp_object()) {
            follow_csharp(event, step);
        } else if (step.result == StepResult::suspended) {
            follow_cpp(event, life);
        }
        if (step.result != StepResult::suspended) {
            step.awaited = 0;
            if (!step.state) step.fields.clear();
        }
        return step;
    }

private:
    struct Life {
        Step step{.wait = WaitKind::running};
        /// The last call that made an awaiter, if it was one of the promise's.
        EventKind awaiter_from = EventKind::other;
    };

    void follow_csharp(const Event& event, Step& step) const {
        step.state = event.state;
        step.current = event.current;
        step.fields = event.fields;
        step.wait = WaitKind::resume;
        step.yielded = "waits for a MoveNext";
        if (event.result == CallResult::returned_true) step.point = point_at(event);
        if (event.result == CallResult::returned_false) step.result = StepResult::finished;
        if (event.result == CallResult::threw) step.result = StepResult::threw;
        if (event.kind == EventKind::dispose && step.result == StepResult::suspended)
            step.result = StepResult::stopped;
    }

    void follow_async(const Event& event, Step& step) const {
        // The struct moves while it is suspended. Another thread may even have resumed it.
        if (event.moves_struct) return;
        step.is_async = true;
        step.state = event.state;
        step.fields = event.fields;
        step.awaited = event.awaited;
        step.wait = WaitKind::resume;
        if (event.kind == EventKind::on_completed && event.result != CallResult::threw) {
            step.yielded =
                "awaits " + (event.awaited != 0 ? words_.who(event.awaited) : event.owner);
            step.point = point_at(event);
        } else if (event.has_current()) {
            step.yielded = "waits for a MoveNextAsync";
            step.point = point_at(event);
        } else if (event.kind == EventKind::allocate) {
            step.yielded = "waits to be started";
        } else {
            step.wait = WaitKind::running;
            if (event.kind == EventKind::set_result) step.result = StepResult::finished;
            if (event.kind == EventKind::set_exception) step.result = StepResult::threw;
        }
    }

    void follow_cpp(const Event& event, Life& life) const {
        Step& step = life.step;
        step.wait = WaitKind::running;
        step.awaited = 0;
        switch (event.kind) {
        case EventKind::initial_suspend:
        case EventKind::yield_value: life.awaiter_from = event.kind; break;
        case EventKind::await_resume: life.awaiter_from = EventKind::other; break;
        case EventKind::await_suspend: suspend(event, life); break;
        case EventKind::unhandled_exception: step.result = StepResult::threw; break;
        case EventKind::final_suspend: step.result = StepResult::finished; break;
        case EventKind::destroy: step.result = StepResult::stopped; break;
        // It is freed before its end only if an exception has left its call.
        case EventKind::free: step.result = StepResult::threw; break;
        case EventKind::allocate:
            if (event.result != CallResult::none) step.result = StepResult::threw;
            break;
        default: break;
        }
    }

    void suspend(const Event& event, Life& life) const {
        Step& step = life.step;
        step.fields = event.fields;
        if (event.result == CallResult::declined || event.result == CallResult::threw) return;
        step.wait = WaitKind::resume;
        step.awaited = event.awaited;
        if (life.awaiter_from == EventKind::initial_suspend) {
            step.yielded = "waits to be started";
            return;
        }
        step.point = point_at(event);
        if (event.awaited != 0) {
            step.yielded = "awaits " + words_.who(event.awaited);
        } else {
            step.yielded = life.awaiter_from == EventKind::yield_value ? "has yielded"
                                                                       : "awaits " + event.owner;
        }
    }

    [[nodiscard]] int point_at(const Event& event) const {
        const auto found = std::ranges::find(points_, event.line, &trace::SuspensionPoint::line);
        return found != points_.end() && event.file.empty()
                   ? 1 + static_cast<int>(found - points_.begin())
                   : 0;
    }

    EventWords words_;
    std::vector<trace::SuspensionPoint> points_;
    std::map<int, Life> lives_;
};

/// It stands at the call that has led into the library, if there is one.
Step step_in_library(const Event& first) {
    const bool has_call = first.by_line != 0;
    return {.coroutine = first.coroutine,
            .line = has_call ? first.by_line : first.line,
            .wait = WaitKind::running,
            .file = has_call ? first.by_file : first.file,
            .call = "in a library"};
}

void give_steps(trace::Trace& trace) {
    const std::vector<Passage> passages = passages_of(trace);
    Standings standings{trace};
    for (trace::Frame& frame : trace.frames) {
        const auto own = std::ranges::equal_range(passages, &frame, {}, &Passage::frame);
        frame.stopped.clear();
        frame.steps = mapped(own, [&](const Passage& passage) {
            const Event& first = passage.events.front();
            return passage.is_folded ? step_in_library(first) : standings.after(first);
        });
        for (trace::Allocation& allocation : frame.allocations) {
            // An older trace does not say when in its frame it allocated.
            const std::size_t begun = allocation.after.value_or(frame.events.size());
            const auto later = std::ranges::lower_bound(own, begun, {}, &Passage::first);
            allocation.step = std::max<std::ptrdiff_t>(later - own.begin() - 1, 0);
        }
    }
}

} // namespace

trace::Comparison with_a_step_for_each_event(trace::Comparison programs) {
    std::ranges::for_each(programs.traces, give_steps);
    return programs;
}

} // namespace tracecmp::views
