#include <algorithm>

#include <fmt/format.h>

#include "tools/views/listing/panes.hpp"
#include "tools/views/syntax.hpp"

namespace tracecmp::views {
namespace {

/// Below this width, deep indentation would leave too little for the code.
constexpr std::size_t roomy_width = 72;
/// A comment line that is this long ends because the next word did not fit.
constexpr int full_comment_line = 85;

/// The indentation and slashes of a line that is all comment; otherwise empty.
std::string comment_lead(const Line& line) {
    const std::vector<Span>& spans = line.spans();
    if (spans.empty() || spans.back().look != Look{Ink::comment}) return {};
    if (!spans.back().text.starts_with("// ") || spans.size() > 2) return {};
    const std::string indent = spans.size() == 2 ? spans[0].text : "";
    return indent.find_first_not_of(' ') == std::string::npos ? indent + "// " : "";
}

/// With its suspension in the colour of `point`, unless that is 0.
Line as_shown(const Line& line, int point, bool narrow) {
    Line shown;
    for (const auto& [text, look] : line.spans())
        shown.add(text, point != 0 && look == Look{Ink::suspension} ? point_look(point) : look);
    const std::string text = line.text();
    const std::size_t indent = std::min(text.find_first_not_of(' '), text.size());
    return narrow ? shown.slice(indent / 2, text.size()) : shown;
}

struct Badges {
    Lines badges;
    bool resumes = false;
    /// The first point that suspends on the line, or 0.
    int suspends = 0;
};

std::map<int, Badges> badges_by_line(const std::vector<Mark>& marks) {
    std::map<int, Badges> lines;
    for (const Mark& mark : marks) {
        Badges& here = lines[mark.line];
        here.badges.push_back(point_badge(mark.point));
        here.resumes = here.resumes || mark.resumes;
        if (!mark.resumes && here.suspends == 0) here.suspends = mark.point;
    }
    return lines;
}

/// One for each badge, so that several on one line go below one another.
Lines margins_of(Line label, const Badges& here, int badge_width) {
    Lines margins;
    for (const Line& badge : here.badges.empty() ? Lines(1) : here.badges) {
        margins.push_back(Line{label}
                              .add(repeated(" ", badge_width - badge.width()))
                              .add(badge)
                              .add(here.resumes ? ">" : " "));
        label = Line{}.pad_to(label.width());
    }
    return margins;
}

PaneRow note_below(const PaneRow& row, const std::string& note) {
    const std::string code = row.text.text();
    const std::string indent = code.substr(0, code.find_first_not_of(' '));
    return {.margins = {Line{}.pad_to(row.margins.front().width())},
            .text = Line{indent}.add(note, {Ink::cost}),
            .continuation = Line{"  "},
            .is_prose = true};
}

} // namespace

LineLabel line_numbers(std::string_view code) {
    const auto count = std::ranges::count(code, '\n') + (code.ends_with('\n') ? 0 : 1);
    return [digits = fmt::formatted_size("{}", count)](int number) {
        return Line{fmt::format("{:>{}} ", number, digits), {Ink::faint}};
    };
}

std::vector<PaneRow> code_rows(std::string_view code, trace::Style style,
                               const std::vector<Mark>& marks, const LineLabel& label,
                               std::size_t width, const LineNotes& notes) {
    std::map<int, Badges> badges = badges_by_line(marks);
    int badge_width = 0;
    for (const Mark& mark : marks)
        badge_width = std::max(badge_width, point_badge(mark.point).width());

    std::vector<PaneRow> rows;
    std::string open_comment; // The lead of a comment that goes on in the next line.
    int number = 0;
    for (const Line& line : highlight(code, style)) {
        const std::string lead = comment_lead(line);
        const bool goes_on = !lead.empty() && lead == open_comment;
        open_comment = line.width() >= full_comment_line && width < widest_pane ? lead : "";
        const Badges& here = badges[++number];
        if (goes_on) {
            rows.back().text.add(line.spans().back().text.substr(2), {Ink::comment});
            continue;
        }

        PaneRow row{.text = as_shown(line, here.suspends, width < roomy_width),
                    .continuation = Line{lead.empty() ? "    " : "// ", {Ink::comment}},
                    .is_prose = !lead.empty(),
                    .is_anchor = here.suspends != 0};
        row.margins = margins_of(label ? label(number) : Line{}, here, badge_width);
        rows.push_back(row);
        for (auto [note, end] = notes.equal_range(number); note != end; ++note)
            rows.push_back(note_below(row, note->second));
    }
    return rows;
}

} // namespace tracecmp::views
