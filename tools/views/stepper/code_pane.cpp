// A variant's source, scrolled to where its coroutine stands. The margin marks where the step
// began (○) and where it suspended (▶), and where other coroutines are suspended (▷) or were
// stopped (■). In generated code, ▷ is also the case that will resume. A line of C# that allocates
// at some time in the run has a note below it.
#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "tools/source/suspension_points.hpp"
#include "tools/views/garbage.hpp"
#include "tools/views/stepper/panes.hpp"
#include "tools/views/syntax.hpp"

namespace tracecmp::views::stepper {
namespace {

using Points = std::vector<trace::SuspensionPoint>;

/// Where two fall on one line, the later wins.
enum class Mark : std::uint8_t { none, resumed, stopped, waiting, current };

struct Marks {
    std::map<int, Mark> by_line;
    /// The line to keep in view, or 0.
    int focus = 0;
};

/// 0 if unknown. A source that was not run goes by the number of the step's suspension point.
int line_in(const Tile& tile, const Points& points, const trace::Step* step) {
    if (step == nullptr) return 0;
    if (tile.variant) return step->line;
    const bool known = step->point >= 1 && step->point <= count(points);
    return known ? points.begin()[step->point - 1].line : 0;
}

/// Generated code goes on at a case, and other code after its yield.
int line_after(const Tile& tile, const Points& points, const trace::Step* step) {
    const int line = line_in(tile, points, step);
    return line != 0 && tile.generated_from ? points.begin()[step->point - 1].case_line : line;
}

/// A program's mark is at its current event, in whichever file that is.
Marks marks_of_program(const Session& session, std::size_t variant) {
    Marks marks;
    const trace::Step* now = session.timeline.step(variant, session.at);
    const std::string file = now != nullptr ? now->file : "";
    for (const Standing& standing : session.timeline.coroutines(variant, session.at)) {
        if (standing.step->file != file) continue;
        if (standing.suspended() && standing.step->wait != trace::WaitKind::running)
            marks.by_line[standing.step->line] = Mark::waiting;
        marks.focus = standing.step->line;
    }
    if (now == nullptr || now->line == 0) return marks;
    marks.by_line[now->line] = Mark::current;
    marks.focus = now->line;
    return marks;
}

Marks marks_for(const Session& session, const Tile& tile, const Points& points) {
    if (session.by_event && tile.variant) return marks_of_program(session, *tile.variant);
    Marks marks;
    const auto mark = [&](int line, Mark kind) {
        if (line != 0) marks.by_line[line] = std::max(marks.by_line[line], kind);
    };
    bool focus_is_active = false;
    for (const Standing& standing : session.timeline.coroutines(
             tile.variant.value_or(tile.generated_from.value_or(session.followed)), session.at)) {
        const int line = line_in(tile, points, standing.step);
        if (standing.active) mark(line_after(tile, points, standing.before), Mark::resumed);
        if (standing.suspended() && tile.generated_from)
            mark(line_after(tile, points, standing.step), Mark::waiting);
        if (standing.suspended()) mark(line, standing.active ? Mark::current : Mark::waiting);
        if (standing.state == trace::StepResult::stopped) mark(line, Mark::stopped);
        const int last_seen = line != 0 ? line : line_in(tile, points, standing.before);
        if (last_seen == 0 || focus_is_active) continue;
        marks.focus = last_seen;
        focus_is_active = standing.active;
    }
    if (marks.focus == 0 && !points.empty()) marks.focus = points.front().line;
    return marks;
}

struct CodeLine {
    /// Half of what the file has, which leaves more of a narrow pane to the code.
    int indent = 0;
    Line code;
};

std::vector<CodeLine> code_of(const trace::Source& source, trace::Style style) {
    std::vector<CodeLine> lines;
    for (const Line& line : highlight(source.text, style)) {
        const std::string text = line.text();
        const std::size_t spaces = std::min(text.find_first_not_of(' '), text.size());
        lines.push_back({static_cast<int>(spaces / 2), line.slice(spaces, text.size())});
    }
    return lines;
}

/// The indentation that all of these lines have.
int common_indent(const std::vector<CodeLine>& lines, int first, int last) {
    std::optional<int> least;
    for (int number = std::max(first, 1); number <= last && number <= count(lines); ++number) {
        const CodeLine& line = lines.begin()[number - 1];
        if (line.code.width() > 0) least = std::min(least.value_or(line.indent), line.indent);
    }
    return least.value_or(0);
}

/// Of the longest source, so that all tiles have the same margin.
int line_number_digits(const Session& session) {
    std::ptrdiff_t most = 0;
    for (const Tile& tile : session.tiles) {
        const std::string& text = source_in(session, tile).text;
        most = std::max(most, std::ranges::count(text, '\n') + (text.ends_with('\n') ? 0 : 1));
    }
    return static_cast<int>(fmt::formatted_size("{}", most));
}

Line marker(Mark mark) {
    switch (mark) {
    case Mark::current: return Line{"▶", {.ink = Ink::changed, .bold = true}};
    case Mark::waiting: return Line{"▷", {Ink::point}};
    case Mark::stopped: return Line{"■", {Ink::bad}};
    case Mark::resumed: return Line{"○", {Ink::changed}};
    case Mark::none: break;
    }
    return Line{" "};
}

} // namespace

const trace::Source& source_in(const Session& session, const Tile& tile) {
    static const trace::Source none;
    const trace::Step* now =
        tile.variant ? session.timeline.step(*tile.variant, session.at) : nullptr;
    if (now == nullptr || now->file.empty()) return tile.identity->source;
    const auto& others = session.trace(*tile.variant).as<trace::ProgramRun>()->other_sources;
    const auto found = std::ranges::find(others, now->file, &trace::Source::path);
    return found != others.end() ? *found : none;
}

Lines code_pane(const Session& session, const Tile& tile, Size size) {
    const trace::Source& file = source_in(session, tile);
    if (file.text.empty()) return {Line{" no source", {Ink::faint}}};
    const Points points = source::find_suspension_points(file, tile.identity->style);
    Marks marks = marks_for(session, tile, points);
    const std::vector<CodeLine> source = code_of(file, tile.identity->style);
    const int digits = line_number_digits(session);
    const int margin = 1 + digits + 1 + point_badge(count(points)).width() + 1;
    const int room = size.width - margin;

    // More is shown above the line in focus than below it: that is the code which has just run.
    const int above = size.height * 2 / 3;
    const int first = marks.focus - above + session.scroll;
    const int outdent = room < 60 ? common_indent(source, first, first + size.height - 1) : 0;

    std::multimap<int, std::string> notes;
    if (tile.variant) notes = line_captions(session.trace(*tile.variant));

    Lines rows;
    std::vector<int> line_starts;
    int focus_row = 0;
    for (int number = 1; const auto& [own_indent, code] : source) {
        const Mark mark = marks.by_line[number];
        Line lead = marker(mark);
        lead.add(fmt::format("{:>{}} ", number, digits),
                 {mark == Mark::none ? Ink::faint : Ink::plain});
        const auto point = std::ranges::find_if(points, [&](const trace::SuspensionPoint& it) {
            return it.line == number || (tile.generated_from && it.case_line == number);
        });
        if (point != points.end())
            lead.add(point_badge(1 + static_cast<int>(point - points.begin())));

        line_starts.push_back(count(rows));
        if (number == marks.focus) focus_row = line_starts.back();
        const int indent = std::clamp(own_indent - outdent, 0, std::max(room / 3, 0));
        for (const Line& part : Line{}.pad_to(indent).add(code).wrapped(room, indent + 4)) {
            rows.push_back(std::exchange(lead, {}).pad_to(margin).add(part).pad_to(size.width));
            if (mark == Mark::current) rows.back().on(theme_of(session).bar);
        }
        for (auto [note, end] = notes.equal_range(number); note != end; ++note) {
            const Line text = Line{}.pad_to(indent).add(note->second, {Ink::cost});
            for (const Line& part : text.wrapped(room, indent + 2))
                rows.push_back(Line{}.pad_to(margin).add(part).pad_to(size.width));
        }
        ++number;
    }

    const int lowest = std::max(count(rows) - size.height, 0);
    int top = std::clamp(focus_row - above, 0, lowest);
    if (!line_starts.empty()) {
        // The pane begins with the start of a wrapped line, unless that pushes the focus out.
        const int start = std::ranges::upper_bound(line_starts, top)[-1];
        if (focus_row - start < size.height) top = start;
    }
    return scrolled(std::move(rows), top + session.scroll, size.height);
}

} // namespace tracecmp::views::stepper
