// Lines of C++, and their layout. They are written without indentation, and get it from their
// braces at the end, together with the line breaks that keep them within 100 columns.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/port/script.hpp"

namespace tracecmp::port {

struct Line {
    std::string code;
    /// Without its `//`. With no code, it is a line of its own.
    std::string comment;
    /// The C# that it came from.
    Place origin;
};

struct Lines : std::vector<Line> {
    /// Text with line breaks in it becomes several lines.
    void add(std::string_view code, Place origin = {});
    void add(const Lines& more) { insert(end(), more.begin(), more.end()); }
    void add_comment(const std::string& text);
    /// Unless there is one already, or a block has only just begun.
    void add_blank();
};

/// Indents and wraps them.
Lines laid_out(const Lines& lines);

std::string text_of(const Line& line);

/// The comments of a range of C# lines, each of which is printed once.
class Comments {
public:
    Comments() = default;
    /// Each goes with the nearest of the `anchors`, which are the lines of the statements.
    Comments(const std::vector<Comment>& all, int first_line, int last_line,
             const std::set<int>& anchors);

    /// Adds those that stand before that line, and the blank lines if they are wanted.
    void add_leading(int line, Lines& out, bool with_blank_lines = true);
    /// Gives those that stand at its end to `line_of_code`.
    void add_trailing(int line, Line& line_of_code);
    void add_the_rest(Lines& out);

private:
    std::vector<Comment> left_;
};

} // namespace tracecmp::port
