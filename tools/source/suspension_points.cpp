#include "tools/source/suspension_points.hpp"

#include <charconv>

#include "tools/source/lexer.hpp"

namespace tracecmp::source {
namespace {

/// The line of `case state:` in the last `switch (state)` that begins before token `end`; or 0.
int find_case(const std::vector<Token>& tokens, std::size_t end, std::string_view state) {
    const auto opens_switch = [&](std::size_t i) {
        return tokens[i].text == "switch" && tokens[i + 2].text == "state";
    };
    std::size_t at = end;
    while (at > 0 && !opens_switch(at)) --at;
    if (!opens_switch(at)) return 0;

    for (int depth = 0; at + 1 < tokens.size(); ++at) {
        const std::string_view token = tokens[at].text;
        if (token == "{") ++depth;
        if (token == "}" && --depth == 0) break;
        if (token == "case" && depth == 1 && tokens[at + 1].text == state) return tokens[at].line;
    }
    return 0;
}

} // namespace

std::vector<trace::SuspensionPoint> find_suspension_points(const trace::Source& source,
                                                           trace::Style style) {
    if (!source.known_points.empty()) return source.known_points;
    const std::vector<Token> tokens = code_tokens(source.text, language_of(style));
    const auto text_at = [&](std::size_t i) {
        return i < tokens.size() ? tokens[i].text : std::string_view{};
    };

    std::vector<trace::SuspensionPoint> points;
    trace::SuspensionPoint next;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view token = text_at(i);
        next.line = tokens[i].line;
        if (style != trace::Style::lowered) {
            if (tokens[i].kind == Token::Kind::suspension) points.push_back(next);
        } else if (token == "class" || token == "struct") {
            next.machine = text_at(i + 1);
        } else if (token.ends_with("Machine") && text_at(i + 2).starts_with('"')) {
            next.csharp_type = text_at(i + 2).substr(1, text_at(i + 2).size() - 2);
        } else if (token == "state" && text_at(i + 1) == "=" && text_at(i + 3) == ";") {
            const std::string_view digits = text_at(i + 2);
            next.state = 0;
            std::from_chars(digits.begin(), digits.end(), next.state);
            if (next.state <= 0) continue;
            next.case_line = find_case(tokens, i, digits);
            points.push_back(next);
        }
    }
    return points;
}

} // namespace tracecmp::source
