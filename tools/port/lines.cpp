#include "tools/port/lines.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <ranges>

#include "tools/source/lexer.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::port {
namespace {

constexpr std::size_t indent_width = 4;
constexpr std::size_t most_columns = 100;

/// A backslash at its end would make the next line a part of it.
std::string safe_comment(const std::string& text) {
    std::string safe = printable(text);
    if (safe.ends_with('\\') || safe.ends_with("?\?/")) safe += '.';
    return safe;
}

struct Break {
    /// Where the next line begins. 0 if there is no place to break.
    std::size_t at = 0;
    /// How many more brackets the line opens than it closes.
    int depth = 0;
};

int depth_change(const source::Token& token) {
    if (token.kind != source::Token::Kind::symbol) return 0;
    return static_cast<int>(std::string_view{"([{"}.contains(token.text)) -
           static_cast<int>(std::string_view{")]}"}.contains(token.text));
}

/// The looser an operator binds, the better a break after it reads. Empty for any other symbol.
std::optional<int> cost_after(std::string_view symbol) {
    constexpr auto loosest_first = std::to_array<std::string_view>({",;=&|?:", "+-", "*/"});
    for (std::size_t i = 0; i < loosest_first.size(); ++i) {
        if (symbol.size() == 1 && loosest_first.at(i).contains(symbol)) return static_cast<int>(i);
    }
    return std::nullopt;
}

/// Where to break code that is wider than `room`: after a comma or an operator, in as few brackets
/// as can be.
Break best_break(std::string_view code, std::size_t room) {
    Break best;
    int best_cost = std::numeric_limits<int>::max();
    int depth = 0;
    std::optional<int> cost_of_space;
    for (const source::Token& token : source::tokenize(code, source::Language::cpp)) {
        const auto at = static_cast<std::size_t>(token.text.data() - code.data());
        if (at > room && best.at != 0) break;
        depth += depth_change(token);

        std::optional<int> cost =
            token.kind == source::Token::Kind::space ? cost_of_space : std::nullopt;
        if (token.text == "(" && code[at + 1] != ')') cost = 1;
        if (cost) {
            // A break that leaves most of the line empty is a last resort.
            *cost += 3 * depth + (at < room / 4 ? 7 : 0);
            if (*cost <= best_cost) best = {at + 1, depth};
            best_cost = std::min(*cost, best_cost);
        }
        cost_of_space = cost_after(token.text);
    }
    return best;
}

/// A line that goes on is indented a step for each bracket that is open.
void add_wrapped(Line line, std::size_t indent, Lines& out) {
    int depth = 0;
    for (std::size_t margin = indent;;) {
        const std::size_t room = most_columns - std::min(margin, most_columns / 2);
        const Break cut = line.code.size() > room ? best_break(line.code, room - 1) : Break{};
        if (cut.at == 0) {
            line.code.insert(0, margin, ' ');
            out.push_back(std::move(line));
            return;
        }
        const std::string head{trimmed(std::string_view{line.code}.substr(0, cut.at))};
        out.push_back({std::string(margin, ' ') + head, "", line.origin});
        line.code.erase(0, cut.at);
        depth += cut.depth;
        margin = indent + static_cast<std::size_t>(std::max(depth, 1)) * indent_width;
    }
}

} // namespace

void Lines::add(std::string_view code, Place origin) {
    for (const auto part : std::views::split(code, '\n')) {
        const std::string line{part.begin(), part.end()};
        push_back(line.starts_with("// ") ? Line{"", line.substr(3)} : Line{line, "", origin});
    }
}

void Lines::add_comment(const std::string& text) { push_back({"", safe_comment(text)}); }

void Lines::add_blank() {
    if (empty()) return;
    const Line& last = back();
    if (!text_of(last).empty() && !last.code.ends_with('{') && !last.code.ends_with(':'))
        emplace_back();
}

Lines laid_out(const Lines& lines) {
    Lines out;
    std::size_t depth = 0;
    for (const Line& line : lines) {
        const std::string& code = line.code;
        // As in the catalog, a namespace is not indented, and a label stands one step to the left.
        const bool is_namespace = code.starts_with("namespace ") || (code == "}" && depth == 0);
        const bool is_label = code.ends_with(':') || code.ends_with(":;") ||
                              (code.ends_with(": {") && !code.contains('('));
        if (code.starts_with('}') && !is_namespace) --depth;
        const bool is_blank = text_of(line).empty();
        if (is_blank && !out.empty() && text_of(out.back()).empty()) continue;
        if (code.starts_with('}') && !is_namespace && text_of(out.back()).empty()) out.pop_back();

        const std::size_t indent = is_blank ? 0 : (depth - (is_label ? 1 : 0)) * indent_width;
        Line own = line;
        if (!code.empty() && indent + text_of(line).size() > most_columns && !line.comment.empty())
            out.push_back({std::string(indent, ' '), std::exchange(own.comment, {})});
        add_wrapped(std::move(own), indent, out);
        if (code.ends_with('{') && !is_namespace) ++depth;
    }
    return out;
}

std::string text_of(const Line& line) {
    if (line.comment.empty()) return line.code;
    return line.code + (trimmed(line.code).empty() ? "// " : " // ") + line.comment;
}

Comments::Comments(const std::vector<Comment>& all, int first_line, int last_line,
                   const std::set<int>& anchors) {
    for (Comment comment : all) {
        if (comment.line < first_line || comment.line > last_line) continue;
        if (!comment.text && !anchors.contains(comment.line)) continue;
        const auto after = anchors.upper_bound(comment.line);
        if (comment.trails && after != anchors.begin()) {
            comment.line = *std::prev(after);
        } else if (!anchors.contains(comment.line)) {
            comment.line = after != anchors.end() ? *after : 0;
            comment.trails = false;
        }
        left_.push_back(std::move(comment));
    }
}

void Comments::add_leading(int line, Lines& out, bool with_blank_lines) {
    std::erase_if(left_, [&](const Comment& comment) {
        if (comment.line != line || comment.trails || line == 0) return false;
        if (comment.text)
            out.add_comment(*comment.text);
        else if (with_blank_lines)
            out.add_blank();
        return true;
    });
}

void Comments::add_trailing(int line, Line& line_of_code) {
    std::erase_if(left_, [&](const Comment& comment) {
        if (comment.line != line || !comment.trails) return false;
        std::string& all = line_of_code.comment;
        all += (all.empty() ? "" : " ") + safe_comment(*comment.text);
        return true;
    });
}

void Comments::add_the_rest(Lines& out) {
    for (const Comment& comment : std::exchange(left_, {})) {
        if (comment.text) out.add_comment(*comment.text);
    }
}

} // namespace tracecmp::port
