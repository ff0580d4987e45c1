#include "tools/views/terminal.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/support/utf8.hpp"

namespace tracecmp::views {
namespace {

/// The terminal's own colours, so that they suit its background.
std::string_view ansi_code(Ink ink) {
    switch (ink) {
    case Ink::plain: return "0";
    case Ink::strong: return "1";
    case Ink::faint:
    case Ink::rule:
    case Ink::comment: return "2";
    case Ink::good: return "1;32";
    case Ink::bad: return "1;31";
    case Ink::cost:
    case Ink::changed:
    case Ink::number: return "33";
    case Ink::point:
    case Ink::type: return "36";
    case Ink::keyword: return "35";
    case Ink::string: return "32";
    case Ink::suspension: return "1;35";
    }
    std::unreachable();
}

/// The nearest of xterm's 256 colours, which are a ramp of greys and a 6 by 6 by 6 cube.
unsigned xterm_color(Rgb color) {
    const unsigned red = color >> 16U & 0xFFU;
    const unsigned green = color >> 8U & 0xFFU;
    const unsigned blue = color & 0xFFU;
    if (red == green && green == blue && red >= 8 && red <= 238) return 232 + (red - 3) / 10;
    const auto level = [](unsigned value) {
        return value < 48 ? 0 : (std::max(value, 75U) - 35) / 40;
    };
    return 16 + 36 * level(red) + 6 * level(green) + level(blue);
}

std::string ansi_code(const Look& look) {
    const Rgb* exact = std::get_if<Rgb>(&look.ink);
    std::string code = exact != nullptr ? fmt::format("38;5;{}", xterm_color(*exact))
                                        : std::string{ansi_code(std::get<Ink>(look.ink))};
    if (look.paper) code += fmt::format(";48;5;{}", xterm_color(*look.paper));
    return look.bold ? code + ";1" : code;
}

} // namespace

std::size_t bytes_that_fit(std::string_view text, std::size_t width) {
    std::size_t bytes = 0;
    for (std::size_t used = 0; bytes < text.size();) {
        const std::size_t next = first_code_point(text.substr(bytes)).bytes;
        used += display_width(text.substr(bytes, next));
        if (used > width && bytes > 0) break;
        bytes += next;
    }
    return bytes;
}

std::string Terminal::paint(std::string_view text, Ink ink) const {
    if (!color || ink == Ink::plain || text.empty()) return std::string{text};
    return fmt::format("\x1b[{}m{}\x1b[0m", ansi_code(ink), text);
}

std::string Terminal::paint(const Line& line) const {
    std::string painted;
    for (const auto& [text, look] : line.spans()) {
        const bool plain =
            !color || look == Look{} || text.find_first_not_of(' ') == std::string::npos;
        painted += plain ? text : fmt::format("\x1b[{}m{}\x1b[0m", ansi_code(look), text);
    }
    return painted;
}

std::string Terminal::paragraph(std::string_view text, Ink ink, std::string_view lead) const {
    std::string margin{lead};
    const std::size_t indent = display_width(lead);
    std::string lines;
    for (const std::string& line : wrap(printable(text), width - std::min(indent, width / 2)))
        lines += std::exchange(margin, std::string(indent, ' ')) + paint(line, ink) + '\n';
    return lines;
}

std::string Terminal::paragraphs(const std::vector<std::string>& texts, Ink ink,
                                 std::string_view lead) const {
    std::string lines;
    for (const std::string& text : texts) lines += paragraph(text, ink, lead);
    return lines;
}

std::string end_line(std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    return line + '\n';
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    while (true) {
        std::size_t end = bytes_that_fit(text, width);
        if (end == text.size()) break;
        const std::size_t space = text.rfind(' ', end);
        const bool at_space = space != std::string_view::npos && space > 0;
        if (at_space) end = space;
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(at_space ? end + 1 : end);
    }
    if (!text.empty() || lines.empty()) lines.emplace_back(text);
    return lines;
}

} // namespace tracecmp::views
