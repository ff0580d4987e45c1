#include "tools/views/pictures/lifelines.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

namespace tracecmp::views::pictures {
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
class ControlFlow {
public:
    /// `columns` has the column of each coroutine that has had an event, this one's too.
    Lifelines::Mark mark_for(const trace::Event& event, const std::map<int, int>& columns) {
        Lifelines::Mark mark{columns.at(event.id)};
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

/// A coroutine can pass control to itself, and then the arrow is a hook.
void add_arrow(Path& shafts, Path& heads, Point from, double to, double scale) {
    const double side = to > from.x ? 1 : -1;
    const Point tip{to - 4 * scale * side, from.y};
    if (from.x == to) {
        shafts.move_to({to, from.y - 7 * scale}).across_to(to + 13 * scale).down_to(from.y);
    } else {
        shafts.move_to(from);
    }
    shafts.across_to(tip.x - 4 * scale * side);
    heads.arrowhead({tip.x - side, tip.y}, tip, 7 * scale);
}

} // namespace

// Each coroutine gets a column, which another may have once the first has had its last event.
Lifelines::Lifelines(const std::vector<StoryRow>& rows) : marks_(rows.size()) {
    const std::map<int, std::size_t> last_rows = last_rows_of(rows);
    std::map<int, int> columns;
    std::array<std::size_t, most_columns> busy_until{};
    ControlFlow flow;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].kind != StoryRow::Kind::event) continue;
        const trace::Event& event = *rows[row].event;
        if (!columns.contains(event.id)) {
            auto* free =
                std::ranges::find_if(busy_until, [&](std::size_t end) { return end <= row; });
            if (free == busy_until.end()) --free;
            *free = std::max(*free, last_rows.at(event.id) + 1);
            const int column = 1 + static_cast<int>(free - busy_until.begin());
            columns[event.id] = column;
            lives_.push_back({column, row, last_rows.at(event.id)});
            column_count_ = std::max(column_count_, column + 1);
        }
        marks_[row] = flow.mark_for(event, columns);
    }
}

double Lifelines::middle_of(int column, Box box) const {
    return box.left + (column + 0.5) * box.width() / column_count_;
}

Rgb Lifelines::color_of(int column) {
    return column == 0 ? colors::faint : colors::of_series(static_cast<std::size_t>(column - 1));
}

Path Lifelines::lives_in(int column, const Placement& placement) const {
    const auto& [box, first_row, heights, scale] = placement;
    const double x = middle_of(column, box);
    if (column == 0) return Path{}.move_to({x, box.top}).down_to(box.bottom);

    const std::size_t end_row = first_row + heights.size();
    Path lines;
    std::size_t drawn_up_to = first_row;
    for (const Life& life : lives_) {
        if (life.column != column || life.last_row < drawn_up_to || life.first_row >= end_row)
            continue;
        lines
            .move_to(
                {x, life.first_row < first_row ? box.top : heights[life.first_row - first_row]})
            .down_to(life.last_row >= end_row ? box.bottom : heights[life.last_row - first_row]);
        drawn_up_to = std::min(life.last_row + 1, end_row);
        if (drawn_up_to == end_row) break;
    }
    return lines;
}

void Lifelines::draw_marks(Canvas& canvas, int column, const Placement& placement) const {
    const auto& [box, first_row, heights, scale] = placement;
    Path calls;
    Path returns;
    Path heads;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const Mark& mark = marks_[first_row + i];
        if (mark.column != column) continue;
        const Point dot{middle_of(column, box), heights[i]};
        canvas.circle(dot, 3 * scale);
        if (mark.from) add_arrow(calls, heads, {middle_of(*mark.from, box), dot.y}, dot.x, scale);
        if (mark.back) add_arrow(returns, heads, dot, middle_of(*mark.back, box), scale);
    }
    Pen pen{.stroke = color_of(column), .width = 1.4 * scale};
    canvas.path(calls, pen);
    pen.dashes = fmt::format("{0} {0}", 3 * scale);
    pen.class_name = "back";
    canvas.path(returns, pen);
    canvas.path(heads, {.fill = color_of(column), .class_name = "head"});
}

void Lifelines::draw(Canvas& canvas, const Placement& placement) const {
    for (int column = 0; column < column_count_; ++column) {
        canvas.begin_group("lifeline", {{"column", column}}, color_of(column));
        canvas.path(lives_in(column, placement),
                    {.stroke = color_of(column), .width = placement.scale, .class_name = "life"});
        if (column > 0) draw_marks(canvas, column, placement);
        canvas.end_group();
    }
}

} // namespace tracecmp::views::pictures
