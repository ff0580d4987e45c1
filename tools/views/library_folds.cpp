#include <algorithm>

#include "tools/views/story.hpp"

namespace tracecmp::views {
namespace {

/// The depth at which each event is shown. All the library events around one count as one level.
class Depths {
public:
    int of(const trace::Event& event, bool is_folded) {
        std::vector<Open>& open = open_[event.thread];
        while (!open.empty() && open.back().depth >= event.depth) open.pop_back();
        // A symmetric transfer, or a saved trace, may skip levels.
        int shown = event.depth;
        if (!open.empty()) {
            const Open& outer = open.back();
            shown = outer.shown + (outer.is_folded && is_folded ? 0 : event.depth - outer.depth);
        }
        open.push_back({event.depth, shown, is_folded});
        return shown;
    }

private:
    struct Open {
        int depth = 0;
        int shown = 0;
        bool is_folded = false;
    };
    /// For each thread, the events that are under way.
    std::map<int, std::vector<Open>> open_;
};

} // namespace

std::vector<Passage> passages_of(const trace::Trace& trace) {
    std::vector<Passage> passages;
    Depths depths;
    for (const trace::Frame& frame : trace.frames) {
        int steps = 0;
        for (std::size_t i = 0; i < frame.events.size(); ++i) {
            const trace::Event& event = frame.events[i];
            const bool is_folded = event.is_library && !trace.unfolds_libraries;
            const int depth = depths.of(event, is_folded);
            Passage* last = steps > 0 ? &passages.back() : nullptr;
            if (is_folded && last != nullptr && last->is_folded &&
                last->events.front().thread == event.thread &&
                !std::ranges::binary_search(frame.printed, i, {}, &trace::Printed::after)) {
                last->events = {last->events.data(), last->events.size() + 1};
            } else {
                passages.push_back({&frame, i, {&event, 1}, is_folded, depth, steps++});
            }
        }
    }
    return passages;
}

} // namespace tracecmp::views
