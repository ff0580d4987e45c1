#include "tools/views/line.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tools/support/utf8.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

std::string_view name_of(Ink ink) {
    constexpr auto names = std::to_array<std::string_view>(
        {"plain", "strong", "faint", "good", "bad", "cost", "point", "changed", "rule", "keyword",
         "type", "string", "number", "comment", "suspension"});
    return names.at(std::to_underlying(ink));
}

Line& Line::add(std::string_view text, Look look) {
    if (text.empty()) return *this;
    const std::string safe = printable(text);
    width_ += static_cast<int>(display_width(safe));
    if (spans_.empty() || spans_.back().look != look) spans_.push_back({{}, look});
    spans_.back().text += safe;
    return *this;
}

Line& Line::add(const Line& other) {
    spans_.insert(spans_.end(), other.spans_.begin(), other.spans_.end());
    width_ += other.width_;
    return *this;
}

Line& Line::pad_to(int width) { return add(repeated(" ", width - width_)); }

Line& Line::on(Rgb paper) {
    for (Span& span : spans_) span.look.paper = span.look.paper.value_or(paper);
    return *this;
}

Line Line::slice(std::size_t from, std::size_t to) const {
    Line part;
    std::size_t start = 0;
    for (const Span& span : spans_) {
        const std::size_t first = std::max(from, start);
        const std::size_t last = std::min(to, start + span.text.size());
        if (first < last)
            part.add(std::string_view{span.text}.substr(first - start, last - first), span.look);
        start += span.text.size();
    }
    return part;
}

Line Line::fitted(int width) const {
    if (width <= 0) return {};
    if (width_ <= width) return Line{*this}.pad_to(width);
    Line cut = slice(0, bytes_that_fit(text(), static_cast<std::size_t>(width - 1)));
    if (cut.width() >= width) cut = {}; // Not even its first character fits.
    return cut.add("…", cut.spans_.empty() ? Look{} : cut.spans_.back().look).pad_to(width);
}

Lines Line::wrapped(int width, int indent) const {
    if (width_ <= width || width < 4) return {*this};
    indent = std::min(indent, width / 2);
    const std::string whole = text();
    std::string_view rest = whole;
    Lines lines;
    while (!rest.empty()) {
        const int margin = lines.empty() ? 0 : indent;
        const auto room = static_cast<std::size_t>(width - margin);
        // Enough to fill a line and see what follows it, at up to four bytes a code point.
        const std::string_view ahead = rest.substr(0, 4 * (room + 2));
        // Leading spaces are no place to break, unless they take more than half of the line.
        const std::size_t lead = std::min({ahead.find_first_not_of(' '), ahead.size(), room / 2});
        const std::size_t bytes = lead + wrap(ahead.substr(lead), room - lead).front().size();
        const std::size_t from = whole.size() - rest.size();
        lines.push_back(Line{}.pad_to(margin).add(slice(from, from + bytes)));
        rest.remove_prefix(std::min(rest.find_first_not_of(' ', bytes), rest.size()));
    }
    return lines;
}

std::string Line::text() const {
    std::string whole;
    for (const Span& span : spans_) whole += span.text;
    return whole;
}

std::string repeated(std::string_view text, int times) {
    std::string whole;
    for (int i = 0; i < times; ++i) whole += text;
    return whole;
}

Line spread(const Line& left, const Line& right, int width) {
    if (right.width() == 0) return left.fitted(width);
    return left.fitted(width - right.width() - 1).add(" ").add(right).fitted(width);
}

Lines fitted(Lines lines, Size size) {
    lines.resize(static_cast<std::size_t>(std::max(size.height, 0)));
    for (Line& line : lines) line = line.fitted(size.width);
    return lines;
}

void add_beside(Lines& lines, const Lines& block, const Line& gap) {
    if (lines.empty()) {
        lines = block;
        return;
    }
    for (std::size_t row = 0; row < std::min(lines.size(), block.size()); ++row)
        lines[row].add(gap).add(block[row]);
}

} // namespace tracecmp::views
