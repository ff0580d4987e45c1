#include "tools/subjects/program/steps.hpp"

#include <map>

namespace tracecmp::subjects {
namespace {

using trace::CallResult;
using trace::Event;
using trace::EventKind;
using trace::Step;
using trace::StepResult;

/// A step stands in the frame in which it began, even if another thread begins the next meanwhile.
struct LatestStep {
    trace::Frame* frame = nullptr;
    std::size_t index = 0;

    [[nodiscard]] Step& get() const { return frame->steps[index]; }
};

void follow_csharp(const Event& move_next, Step& step) {
    step.state = move_next.state;
    step.current = move_next.current;
    step.fields = move_next.fields;
    if (move_next.result == CallResult::returned_false) step.result = StepResult::finished;
    if (move_next.result != CallResult::returned_true) return;
    step.line = move_next.file.empty() ? move_next.line : 0;
    step.yielded = to_text(move_next.current);
}

void follow(const Event& event, Step& step) {
    if (event.kind == EventKind::move_next) follow_csharp(event, step);
    if (event.kind == EventKind::unhandled_exception ||
        (event.begins_step() && event.result == CallResult::threw))
        step.result = StepResult::threw;
    if (step.result != StepResult::suspended) return;

    if (event.kind == EventKind::final_suspend || event.result == CallResult::failed) {
        step = {.id = step.id, .coroutine = step.coroutine, .result = StepResult::finished};
    } else if (event.kind == EventKind::await_suspend && event.result != CallResult::declined) {
        step.line = event.file.empty() ? event.line : 0;
        step.yielded = event.owner;
        step.fields = event.fields;
    }
}

} // namespace

void add_steps_from_events(std::vector<trace::Frame>& frames) {
    std::map<int, LatestStep> latest;
    for (trace::Frame& frame : frames) {
        for (const Event& event : frame.events) {
            if (event.begins_step()) {
                latest[event.id] = {&frame, frame.steps.size()};
                frame.steps.push_back({.id = event.id,
                                       .coroutine = event.coroutine,
                                       .wait = trace::WaitKind::resume});
            }
            const auto found = latest.find(event.id);
            if (found == latest.end()) continue;
            Step& step = found->second.get();
            if (event.kind != EventKind::destroy && event.kind != EventKind::dispose) {
                follow(event, step);
            } else if (step.result == StepResult::suspended) {
                frame.stopped.push_back(event.id);
            }
        }
    }
}

} // namespace tracecmp::subjects
