#include "tools/views/lifelines.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace tracecmp::views {
namespace {

/// For each coroutine, the row at which its line ends.
std::map<int, std::size_t> last_rows_of(const std::vector<StoryRow>& rows) {
    std::map<int, std::size_t> last_rows;
    // An async method's line goes on past its last event, while that call leads to others.
    std::map<int, std::vector<const trace::Event*>> open_by_thread;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].kind != StoryRow::Kind::event) continue;
        const trace::Event* event = rows[i].event;
        last_rows[event->id] = i;
        std::vector<const trace::Event*>& open = open_by_thread[event->thread];
        while (!open.empty() && open.back()->depth >= event->depth) open.pop_back();
        for (const trace::Event* outer : open) last_rows[outer->id] = i;
        if (event->is_async) open.push_back(event);
    }
    return last_rows;
}

bool is_called_from_elsewhere(const trace::Event& event) {
    using enum trace::EventKind;
    return event.is_resumption() ||
           std::ranges::contains(std::array{allocate, destroy, get_enumerator, dispose, start},
                                 event.kind);
}

/// Follows control from column to column, through the events in their order.
class ControlFollower {
public:
    /// `columns` has the column of each coroutine that has had an event, this one's too.
    LifelineMark mark_for(const trace::Event& event, const std::map<int, int>& columns) {
        LifelineMark mark{columns.at(event.id)};
        std::map<int, int>& open = open_columns_[event.thread];
        open.erase(open.lower_bound(event.depth), open.end());
        const int outer = open.empty() ? 0 : open.rbegin()->second;
        open[event.depth] = mark.column;

        // What an async method's Start leads to is its own doing.
        if (is_called_from_elsewhere(event) && (!event.is_async || outer != mark.column)) {
            mark.from = columns.contains(event.transfer) ? columns.at(event.transfer) : outer;
            callers_[event.id] = outer;
        } else if (event.result == trace::CallResult::suspended) {
            mark.back = callers_[event.id];
        }
        return mark;
    }

private:
    /// For each thread, the columns of the events that are still under way, by their depths.
    std::map<int, std::map<int, int>> open_columns_;
    /// For each coroutine, the column to which its next suspension returns.
    std::map<int, int> callers_;
};

} // namespace

std::vector<LifelineMark> lifeline_marks(const std::vector<StoryRow>& rows) {
    const std::map<int, std::size_t> last_rows = last_rows_of(rows);
    std::map<int, int> columns;
    std::array<std::size_t, most_lifelines> busy_until{};
    ControlFollower flow;
    std::vector<LifelineMark> marks(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].kind != StoryRow::Kind::event) continue;
        const trace::Event& event = *rows[row].event;
        const bool is_first = !columns.contains(event.id);
        if (is_first) {
            auto* free =
                std::ranges::find_if(busy_until, [&](std::size_t end) { return end <= row; });
            if (free == busy_until.end()) --free;
            *free = std::max(*free, last_rows.at(event.id) + 1);
            columns[event.id] = 1 + static_cast<int>(free - busy_until.begin());
        }
        marks[row] = flow.mark_for(event, columns);
        if (is_first) marks[row].last_row = last_rows.at(event.id);
    }
    return marks;
}

} // namespace tracecmp::views
