#include "tools/subjects/skipped_wait.hpp"

#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

namespace tracecmp::subjects {
namespace {

using trace::CallResult;
using trace::Event;
using trace::EventKind;
using Way = SkippedWait::Way;

/// `next` is the event after `call`. If a child runs first and then resumes its parent, or another
/// thread does, the awaiter has waited for something.
std::optional<Way> way_of_skipping(const Event& call, const Event& next) {
    if (call.kind == EventKind::await_ready && call.result == CallResult::returned_true)
        return Way::is_ready;
    if (call.kind != EventKind::await_suspend) return {};
    if (call.result == CallResult::declined) return Way::declines;
    if (call.result == CallResult::transferred && call.transfer == call.id) return Way::transfers;
    const bool is_inside_call = next.thread == call.thread && next.depth > call.depth;
    if (is_inside_call && next.kind == EventKind::resume && next.id == call.id) return Way::resumes;
    return {};
}

} // namespace

std::string SkippedWait::description() const {
    const std::string effect =
        fmt::format("so the co_await at {} does not wait",
                    call.file.empty() ? fmt::format("line {}", call.line)
                                      : fmt::format("{}:{}", call.file, call.line));
    switch (way) {
    case Way::is_ready: return fmt::format("{}::await_ready returns true, {}", call.owner, effect);
    case Way::declines:
        return fmt::format("{}::await_suspend returns false, which means \"do not suspend\", {}",
                           call.owner, effect);
    case Way::transfers:
        return fmt::format("{}::await_suspend returns the coroutine's own handle. Control passes "
                           "to that handle at once, {}",
                           call.owner, effect);
    case Way::resumes:
        return fmt::format("{}::await_suspend calls resume() on the coroutine. That is an "
                           "ordinary call, which runs the coroutine at once, {}",
                           call.owner, effect);
    }
    std::unreachable();
}

std::string SkippedWait::advice() const {
    if (way == Way::is_ready) return "To wait, await_ready must return false.";
    return "To wait, await_suspend must leave the coroutine suspended, and only arrange for it to "
           "be resumed later.";
}

std::vector<SkippedWait> skipped_waits_in(const std::vector<trace::Frame>& frames) {
    std::vector<SkippedWait> skipped;
    std::set<int> in_body;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const std::vector<Event>& events = frames[index].events;
        for (std::size_t i = 0; i < events.size(); ++i) {
            const Event& call = events[i];
            // A coroutine's first await_resume is that of its initial suspension.
            if (call.kind == EventKind::await_resume) in_body.insert(call.id);
            if (call.kind == EventKind::final_suspend) in_body.erase(call.id);
            if (!in_body.contains(call.id) || call.is_library || i + 1 == events.size()) continue;
            if (const std::optional<Way> way = way_of_skipping(call, events[i + 1]))
                skipped.push_back({static_cast<int>(index) + 1, *way, call});
        }
    }
    return skipped;
}

} // namespace tracecmp::subjects
