#include "tools/views/grid.hpp"

#include <algorithm>
#include <ranges>

#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::views {
namespace {

/// A wrapped column is not narrowed to less than its longest word, unless that is longer still.
constexpr std::size_t longest_unbroken_word = 20;

std::string spaces(std::size_t count) { return repeated(" ", static_cast<int>(count)); }

} // namespace

Grid::Grid(std::vector<Column> columns)
    : columns_{std::move(columns)}, widest_(columns_.size()), narrowest_(columns_.size()) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        columns_[i].heading = printable(columns_[i].heading);
        columns_[i].group = printable(columns_[i].group);
        measure(i, columns_[i].heading);
    }
}

void Grid::measure(std::size_t column, const std::string& text) {
    widest_[column] = std::max(widest_[column], display_width(text));
    if (columns_[column].fit != Fit::wrapped) {
        narrowest_[column] = widest_[column];
        return;
    }
    for (const auto word : std::views::split(text, ' ')) {
        const std::size_t width = display_width(std::string_view{word});
        narrowest_[column] = std::max(narrowest_[column], std::min(width, longest_unbroken_word));
    }
}

void Grid::add_row(std::vector<Cell> cells) {
    cells.resize(columns_.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i].text = printable(cells[i].text);
        measure(i, cells[i].text);
    }
    rows_.push_back({std::move(cells)});
}

void Grid::add_note(Cell note, std::string label, const std::string& group) {
    measure(0, label);
    rows_.push_back({{{std::move(label)}, std::move(note)}, /*is_note=*/true, printable(group)});
}

std::size_t Grid::width_of(const Band& band) {
    std::size_t total = 0;
    for (const Placed& placed : band) total += placed.gap + placed.width;
    return total;
}

Grid::Band Grid::place(const std::vector<std::size_t>& columns, std::size_t width) const {
    const auto group_at = [&](std::size_t i) -> const std::string& {
        return columns_[columns[i]].group;
    };

    // Start from the tightest layout.
    Band band;
    std::size_t group_width = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const bool joins_group = i > 0 && !group_at(i).empty() && group_at(i) == group_at(i - 1);
        Placed placed{columns[i], joins_group ? 1U : 2U, narrowest_[columns[i]]};
        if (i == 0) placed.gap = 0;
        group_width = (joins_group ? group_width + placed.gap : 0) + placed.width;
        if (i + 1 == columns.size() || group_at(i + 1) != group_at(i))
            placed.width += std::max(group_width, display_width(group_at(i))) - group_width;
        band.push_back(placed);
    }

    widen(band, width - std::min(width, width_of(band)));
    return band;
}

void Grid::widen(Band& band, std::size_t spare) const {
    for (bool grew = true; grew;) {
        grew = false;
        for (Placed& placed : band) {
            if (spare == 0 || placed.width >= widest_[placed.column]) continue;
            ++placed.width;
            --spare;
            grew = true;
        }
    }
    for (const std::size_t gap : {2U, 1U}) {
        const auto count = static_cast<std::size_t>(std::ranges::count(band, gap, &Placed::gap));
        if (count > spare) break;
        for (Placed& placed : band) placed.gap += placed.gap == gap ? 1 : 0;
        spare -= count;
    }
}

std::vector<Grid::Band> Grid::bands(std::size_t width) const {
    std::vector<std::size_t> always;
    while (always.size() < columns_.size() && columns_[always.size()].group.empty())
        always.push_back(always.size());

    std::vector<Band> result;
    std::vector<std::size_t> chosen = always;
    for (std::size_t next = always.size(); next < columns_.size();) {
        std::vector<std::size_t> group;
        do {
            group.push_back(next++);
        } while (next < columns_.size() && columns_[next].group == columns_[group.front()].group);

        std::vector<std::size_t> wider = chosen;
        append(wider, group);
        if (chosen != always && width_of(place(wider, width)) > width) {
            result.push_back(place(chosen, width));
            chosen = always;
        }
        append(chosen, group);
    }
    result.push_back(place(chosen, width));
    return result;
}

bool Grid::fits(std::size_t width) const {
    const std::vector<Band> all = bands(width);
    return all.size() == 1 && width_of(all.front()) <= width;
}

std::string Grid::render_cells(const Band& band, const std::vector<Cell>& cells,
                               const Terminal& terminal) const {
    std::vector<std::vector<std::string>> wrapped;
    std::size_t height = 0;
    for (const Placed& placed : band) {
        wrapped.push_back(wrap(cells[placed.column].text, placed.width));
        height = std::max(height, wrapped.back().size());
    }

    std::string lines;
    for (std::size_t y = 0; y < height; ++y) {
        std::string line;
        for (const auto& [placed, pieces] : std::views::zip(band, wrapped)) {
            const std::string piece = y < pieces.size() ? pieces[y] : "";
            const std::string padding =
                spaces(placed.width - std::min(placed.width, display_width(piece)));
            const bool on_the_right = columns_[placed.column].fit == Fit::right;
            line += spaces(placed.gap) + (on_the_right ? padding : "");
            line += terminal.paint(piece, cells[placed.column].ink) + (on_the_right ? "" : padding);
        }
        lines += end_line(std::move(line));
    }
    return lines;
}

std::string Grid::render_heading(const Band& band, const Terminal& terminal) const {
    std::string groups;
    std::size_t written = 0;
    std::size_t x = 0;
    std::string_view group;
    for (const Placed& placed : band) {
        x += placed.gap;
        if (columns_[placed.column].group != group) {
            group = columns_[placed.column].group;
            groups += spaces(x - written) + terminal.paint(group, Ink::strong);
            written = x + display_width(group);
        }
        x += placed.width;
    }

    const auto headings =
        mapped(columns_, [](const Column& it) { return Cell{it.heading, Ink::faint}; });
    std::string lines = groups.empty() ? "" : end_line(groups);
    if (const std::string row = render_cells(band, headings, terminal); row != "\n") lines += row;
    return lines + terminal.paint(std::string(x, '-'), Ink::faint) + '\n';
}

std::string Grid::render(const Terminal& terminal) const {
    std::string text;
    for (const Band& band : bands(terminal.width)) {
        if (!text.empty()) text += '\n';
        text += render_heading(band, terminal);
        for (const Row& row : rows_) {
            if (!row.is_note) {
                text += render_cells(band, row.cells, terminal);
                continue;
            }
            const auto group_of = [&](const Placed& placed) {
                return columns_[placed.column].group;
            };
            if (!row.group.empty() && !std::ranges::contains(band, row.group, group_of)) continue;
            const std::string& label = row.cells[0].text;
            const std::string lead = spaces(band[0].width - display_width(label)) + label +
                                     spaces(band.size() > 1 ? band[1].gap : 1);
            text += terminal.paragraph(row.cells[1].text, row.cells[1].ink, lead);
        }
    }
    return text;
}

} // namespace tracecmp::views
