#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include <fmt/format.h>

#include "tools/support/text.hpp"
#include "tools/views/listing/gcc_text.hpp"

namespace tracecmp::views {
namespace {

constexpr auto respellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"*&", ""},
    {"struct ", ""},
    {"_Coro_frame_refcount + 65535", "_Coro_frame_refcount - 1"},
    {"<retval> = ", ""},
});

bool is_word(std::string_view token) {
    return !token.empty() &&
           (std::isalnum(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_');
}

/// GCC writes every digit of 0.2f.
std::string plain_number(std::string_view token) {
    if (token == "0B") return "nullptr";
    double number = 0;
    if (!token.contains('e') ||
        std::from_chars(token.begin(), token.end(), number).ptr != token.end()) {
        return std::string{token};
    }
    const auto single = static_cast<float>(number);
    std::string text =
        static_cast<double>(single) == number ? fmt::to_string(single) : fmt::to_string(number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// Whether `text` ends in the name of a function, if a bracket follows.
bool names_function(std::string_view text) {
    const std::string_view last = text.substr(text.rfind(' ') + 1);
    if (last == "if" || last == "switch" || last == "catch" || last == "return") return false;
    return is_word(last.substr(std::min(last.find_first_not_of("({!&*.-"), last.size()))) &&
           !last.ends_with(',');
}

/// How much at the start of `rest` says nothing to a reader.
std::size_t noise_length(std::string_view rest, std::string_view before) {
    if (rest.starts_with("(void) ")) return 7;
    if (rest.starts_with(" (") && names_function(before)) return 1;
    if (rest.starts_with(".UBSAN_") && rest.contains('(')) { // A sanitizer's check, and its comma.
        const std::size_t open = rest.find('(') + 1;
        const std::size_t end =
            std::min(open + closing_bracket(rest.substr(open), '(', ')') + 1, rest.size());
        return rest.substr(end).starts_with(", ") ? end + 2 : end;
    }
    if (rest[0] == '(') { // A cast to a pointer or a reference.
        const std::size_t close = 1 + closing_bracket(rest.substr(1), '(', ')');
        const std::string_view type = rest.substr(0, close);
        const bool to_pointer = type.ends_with(" *") || type.ends_with(" &");
        return to_pointer && rest.substr(close).starts_with(") ") ? close + 2 : 0;
    }
    if (rest[0] == '<' && !before.empty() && is_word(before.substr(before.size() - 1))) {
        const std::size_t end = 2 + closing_bracket(rest.substr(1), '<', '>');
        return end <= rest.size() && rest.substr(end).starts_with("::") ? end : 0;
    }
    // A base class is a nameless member.
    if (rest.starts_with(".D.")) return 1 + token_length(rest.substr(1));
    if (rest.starts_with("D.") && before.ends_with("->")) {
        const std::size_t end = token_length(rest);
        return rest.substr(end).starts_with('.') ? end + 1 : 0;
    }
    return 0;
}

/// Replaces each `opener`, with all up to its closing bracket, by what `inside` makes of the rest.
void rewrite(std::string& text, std::string_view opener, char open, char close,
             std::string_view (*inside)(std::string_view)) {
    for (std::size_t at = text.rfind(opener); at != std::string::npos; at = text.rfind(opener)) {
        const std::string_view rest = std::string_view{text}.substr(at + opener.size());
        const std::size_t length = closing_bracket(rest, open, close);
        text.replace(at, opener.size() + length + 1, std::string{inside(rest.substr(0, length))});
    }
}

} // namespace

std::string DumpNames::spell(std::string_view word, bool is_label) {
    if (word.starts_with("D.") && !aliases_.contains(word)) {
        alias(std::string{word},
              is_label ? fmt::format("L{}", ++labels_) : fmt::format("tmp{}", ++temporaries_));
    }
    const auto found = aliases_.find(word);
    return found != aliases_.end() ? found->second : std::string{word};
}

std::string tidy_statement(std::string_view line, DumpNames& names) {
    std::string text{line};
    rewrite(text, "{._M_impl=&*.Lsrc_loc", '{', '}',
            [](std::string_view) { return std::string_view{"source_location::current ()"}; });

    std::string out;
    for (std::string_view rest = text; !rest.empty();) {
        if (const std::size_t noise = noise_length(rest, out); noise > 0) {
            rest.remove_prefix(noise);
            continue;
        }
        const bool is_label = rest.starts_with("<D.");
        if (is_label) rest.remove_prefix(1);
        const std::string_view token = rest.substr(0, token_length(rest));
        rest.remove_prefix(std::min(token.size() + (is_label ? 1 : 0), rest.size()));

        const bool is_member = out.ends_with('.') || out.ends_with("->") || out.ends_with("::");
        if (std::isdigit(static_cast<unsigned char>(token[0])) != 0) {
            out += plain_number(token);
        } else if (is_word(token) && !is_member && !rest.starts_with(" (")) {
            out += names.spell(token, is_label);
        } else {
            out += token.starts_with("D.") ? "base" : token;
        }
    }

    for (const auto& [from, to] : respellings) replace_all(out, from, to);
    rewrite(out, "coroutine_handle::operator coroutine_handle<void>(&", '(', ')',
            [](std::string_view handle) { return handle; });
    if (out.starts_with('(') && closing_bracket(out.substr(1), '(', ')') + 2 == out.size())
        return out.substr(1, out.size() - 2);
    return out;
}

} // namespace tracecmp::views
