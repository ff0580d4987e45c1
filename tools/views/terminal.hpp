// Text for a terminal. Colour only ever repeats what a word or a marker already says.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tools/views/line.hpp"

namespace tracecmp::views {

struct Terminal {
    std::size_t width = 80;
    bool color = false;

    /// `text` must already be printable().
    [[nodiscard]] std::string paint(std::string_view text, Ink ink) const;
    [[nodiscard]] std::string paint(const Line& line) const;

    /// Anyone's text as safe, wrapped, painted lines. The first begins with `lead`, and the others
    /// are indented as far.
    [[nodiscard]] std::string paragraph(std::string_view text, Ink ink = Ink::plain,
                                        std::string_view lead = {}) const;
    /// A paragraph for each.
    [[nodiscard]] std::string paragraphs(const std::vector<std::string>& texts,
                                         Ink ink = Ink::plain, std::string_view lead = {}) const;
};

/// How many bytes of printable text fit in `width` columns: one code point at least.
std::size_t bytes_that_fit(std::string_view text, std::size_t width);

/// Takes the spaces off its end, and adds a line break.
std::string end_line(std::string line);

/// Breaks printable text at spaces, and inside a word only if it is wider than `width`. Nothing is
/// cut, and there is always at least one line.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

} // namespace tracecmp::views
