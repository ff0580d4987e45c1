#include "tools/views/listing/panes.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <utility>

#include "tools/support/utf8.hpp"

namespace tracecmp::views {
namespace {

constexpr std::size_t divider_width = 3;

std::size_t columns_of(const Line& line) { return static_cast<std::size_t>(line.width()); }

/// What it costs to end a line with `before`, so deep in brackets, where `next` follows.
int cost_of_break(std::string_view before, char next, int depth) {
    if (before.ends_with(" new") || before.ends_with("return") || before.ends_with(" throw"))
        return 2 * depth + 3;
    if (next != ' ') return 2 * depth + 2;
    return 2 * depth + (std::string_view{",;="}.contains(before.back()) ? 0 : 1);
}

/// How many bytes of printable `text` go on its first line, of `width` columns: one code point at
/// least. Prose breaks at the last space that fits. Code breaks where a programmer would: outside
/// brackets, and after a comma or an assignment. A word is broken only if there is no other way.
std::size_t first_line_length(std::string_view text, std::size_t width, bool is_prose) {
    const std::size_t fits = bytes_that_fit(text, width);
    if (fits == text.size()) return fits;

    std::size_t best = 0;
    int cheapest = std::numeric_limits<int>::max();
    int depth = 0;
    for (std::size_t at = 1; at <= fits; ++at) {
        const char last = text[at - 1];
        if (last == '(' || last == '{') ++depth;
        if (last == ')' || last == '}') --depth;
        if (last == ' ' || (text[at] != ' ' && (is_prose || last != '(' || text[at] == ')')))
            continue;
        // A very short line is a last resort, and so is a brace on a line of its own.
        const bool ragged = at < fits / 3 || text.size() - at <= 2;
        const int cost =
            is_prose ? 0 : cost_of_break(text.substr(0, at), text[at], depth) + (ragged ? 100 : 0);
        if (cost > cheapest) continue;
        cheapest = cost;
        best = at;
    }
    if (best > 0) return best;
    const std::size_t joint = text.find_last_of("_/<>:.", fits - 1);
    return joint != std::string_view::npos && joint >= fits / 2 ? joint + 1 : fits;
}

Lines lines_of(const PaneRow& row, std::size_t width) {
    const std::size_t margin = row.margins.empty() ? 0 : columns_of(row.margins[0]);
    const std::size_t room = width - std::min(margin, width / 2);
    const std::string text = row.text.text();
    const auto skip_spaces = [&](std::size_t from) {
        return std::min(text.find_first_not_of(' ', from), text.size());
    };
    const std::size_t indent = std::min(skip_spaces(0), room / 2);

    Lines lines = row.margins;
    std::size_t index = 0;
    for (std::size_t at = skip_spaces(0); at < text.size(); ++index) {
        if (index == lines.size()) lines.emplace_back(std::string(margin, ' '));
        Line& line = lines[index];
        line.add(std::string(indent, ' '));
        if (index > 0) line.add(row.continuation);
        const std::size_t used = indent + (index > 0 ? columns_of(row.continuation) : 0);
        const std::size_t length =
            first_line_length(std::string_view{text}.substr(at), room - used, row.is_prose);
        line.add(row.text.slice(at, at + length));
        at = skip_spaces(at + length);
    }
    if (lines.empty()) lines.emplace_back();
    return lines;
}

/// How much it would spoil the text to leave a gap above a row that follows no blank line: least
/// where the code is least indented, and most at a brace.
std::size_t cost_of_gap(const PaneRow& row) {
    const std::string text = row.text.text();
    const std::size_t indent = text.find_first_not_of(' ');
    if (indent == std::string::npos) return 1;
    return 1 + indent + (text[indent] == '{' || text[indent] == '}' ? 1000 : 0);
}

/// A pane, wrapped.
class WrappedPane {
public:
    WrappedPane(const Pane& pane, std::size_t width, bool title_on_one_line) {
        const Line detail{pane.subtitle, {Ink::faint}};
        PaneRow heading{.text = Line{pane.title, {Ink::strong}}};
        if (title_on_one_line) heading.text.add("  ").add(detail);
        title = lines_of(heading, width);
        if (!title_on_one_line) append(title, lines_of({.text = detail}, width));

        std::size_t gap = 0;
        std::size_t cheapest = 0;
        bool after_blank = false;
        for (const PaneRow& row : pane.rows) {
            const bool starts_paragraph = std::exchange(after_blank, row.text.spans().empty());
            if (const std::size_t cost = starts_paragraph ? 0 : cost_of_gap(row);
                cost <= cheapest) {
                cheapest = cost;
                gap = lines.size();
            }
            if (row.is_anchor) {
                anchors_.push_back({lines.size(), gap});
                cheapest = std::numeric_limits<std::size_t>::max();
            }
            append(lines, lines_of(row, width));
        }
    }

    [[nodiscard]] std::size_t anchor_count() const { return anchors_.size(); }
    [[nodiscard]] std::size_t line_of(std::size_t anchor) const {
        return anchors_[anchor].line + inserted_;
    }

    /// Moves an anchor down to `line`. Call it for each anchor in turn.
    void lower(std::size_t anchor, std::size_t line) {
        const std::size_t count = line - line_of(anchor);
        lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(anchors_[anchor].gap + inserted_),
                     count, {});
        inserted_ += count;
    }

    Lines title;
    Lines lines;

private:
    struct Anchor {
        std::size_t line;
        /// Where blank lines go that move it down.
        std::size_t gap;
    };
    std::vector<Anchor> anchors_;
    std::size_t inserted_ = 0;
};

void level_anchors(std::vector<WrappedPane>& columns) {
    const std::size_t count = columns.front().anchor_count();
    const auto differs = [&](const WrappedPane& column) { return column.anchor_count() != count; };
    if (std::ranges::any_of(columns, differs)) return;
    for (std::size_t anchor = 0; anchor < count; ++anchor) {
        std::size_t lowest = 0;
        for (const WrappedPane& column : columns) lowest = std::max(lowest, column.line_of(anchor));
        for (WrappedPane& column : columns) column.lower(anchor, lowest);
    }
}

std::string side_by_side(const std::vector<WrappedPane>& columns, Lines WrappedPane::* part,
                         std::size_t width, const Terminal& terminal) {
    std::size_t height = 0;
    for (const WrappedPane& column : columns) height = std::max(height, (column.*part).size());

    std::string text;
    for (std::size_t y = 0; y < height; ++y) {
        std::string line;
        for (const WrappedPane& column : columns) {
            Line cell = y < (column.*part).size() ? (column.*part)[y] : Line{};
            if (&column != columns.data()) line += ' ' + terminal.paint("│", Ink::faint) + ' ';
            line += terminal.paint(cell.pad_to(static_cast<int>(width)));
        }
        text += end_line(line);
    }
    return text;
}

} // namespace

std::size_t pane_width(std::size_t across, const Terminal& terminal) {
    return std::min(widest_pane, (terminal.width + divider_width) / across - divider_width);
}

std::size_t panes_across(std::size_t count, std::size_t narrowest, const Terminal& terminal) {
    const std::size_t most =
        std::min(count, (terminal.width + divider_width) / (narrowest + divider_width));
    if (most <= 1 || (count == 3 && most == 2)) return 1; // Two and one would look like a mistake.
    const std::size_t bands = (count + most - 1) / most;
    return (count + bands - 1) / bands;
}

std::string render_panes(const std::vector<Pane>& panes, std::size_t across,
                         const Terminal& terminal) {
    const std::size_t width = pane_width(across, terminal);
    std::string text;
    for (const auto band : panes | std::views::chunk(across)) {
        std::vector<WrappedPane> columns;
        std::string rule;
        const bool titles_fit = std::ranges::all_of(band, [&](const Pane& pane) {
            return display_width(printable(pane.title + "  " + pane.subtitle)) <= width;
        });
        for (const Pane& pane : band) {
            columns.emplace_back(pane, width, titles_fit);
            rule += (rule.empty() ? "" : "─┼─") + repeated("─", static_cast<int>(width));
        }
        level_anchors(columns);
        text += '\n' + side_by_side(columns, &WrappedPane::title, width, terminal);
        text += terminal.paint(rule, Ink::faint) + '\n';
        text += side_by_side(columns, &WrappedPane::lines, width, terminal);
    }
    return text;
}

} // namespace tracecmp::views
