#include "tools/views/listing/gcc_text.hpp"

#include <cctype>
#include <ranges>

#include "tools/support/text.hpp"

namespace tracecmp::views {

std::vector<std::string> trimmed_lines(std::string_view text) {
    return split_list(text, '\n') | std::ranges::to<std::vector<std::string>>();
}

std::size_t token_length(std::string_view text) {
    if (text[0] == '"') return quoted_length(text);
    std::size_t length = 1;
    const auto is_digit = [&](std::size_t at) {
        return at < text.size() && text[at] >= '0' && text[at] <= '9';
    };
    const auto in_word = [&](std::size_t at) {
        if (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_') return true;
        if (at == 0 || !is_digit(at + 1)) return false;
        const bool exponent =
            is_digit(0) && text[at - 1] == 'e' && (text[at] == '+' || text[at] == '-');
        return text[at] == '.' || exponent;
    };
    while (in_word(0) && length < text.size() && in_word(length)) ++length;
    return length;
}

std::size_t closing_bracket(std::string_view text, char open, char close) {
    int depth = 1;
    for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
        if (text[at] == open) ++depth;
        if (text[at] == close && --depth == 0) return at;
    }
    return text.size();
}

} // namespace tracecmp::views
