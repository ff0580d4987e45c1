#include <algorithm>
#include <array>
#include <utility>

#include <nlohmann/json.hpp>

#include "tools/views/html/report.hpp"
#include "tools/views/lifelines.hpp"
#include "tools/views/story.hpp"

namespace tracecmp::views {
namespace {

using trace::Json;

constexpr auto row_kinds =
    std::to_array<std::string_view>({"event", "library", "values", "printed", "error", "fold"});
/// A browser takes some seconds to draw so many.
constexpr std::size_t most_rows = 10'000;

} // namespace

Json sequence_data(const trace::Trace& trace) {
    // A program has no stage, so this is also where its output is shown.
    const auto prints = [](const trace::Frame& frame) { return !frame.printed.empty(); };
    if (trace.event_count == 0 && std::ranges::none_of(trace.frames, prints)) return nullptr;
    // The page moves through a program's rows one by one, so they are all there if they fit.
    const bool has_all = trace.is_program() && std::cmp_less(trace.event_count, most_rows / 2);
    std::vector<StoryRow> rows = story_rows(trace, has_all ? Laps::all : Laps::folded);
    if (rows.size() > most_rows) {
        rows.resize(most_rows);
        rows.push_back({.kind = StoryRow::Kind::fold,
                        .frame = rows.back().frame,
                        .text = "... the rest is left out",
                        .step = rows.back().step + 1});
    }

    const std::vector<LifelineMark> marks = lifeline_marks(rows);
    Json all = Json::array();
    for (const StoryRow& row : rows) {
        Json data{{"kind", row_kinds.at(std::to_underlying(row.kind))},
                  {"frame", row.frame},
                  {"step", row.step + 1},
                  {"text", row.text},
                  {"depth", row.depth}};
        if (row.kind == StoryRow::Kind::event) {
            data["who"] = row.who;
            data["line"] = line_text(row.event->line, row.event->file);
            const auto& [column, from, back, last_row] = marks[all.size()];
            data["column"] = column;
            if (from) data["from"] = *from;
            if (back) data["back"] = *back;
            if (last_row) data["lastRow"] = *last_row;
        }
        all.push_back(std::move(data));
    }
    return all;
}

} // namespace tracecmp::views
