#include "tools/support/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include <fmt/ranges.h>

namespace tracecmp {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
    text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
    return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::vector<std::string_view> split_list(std::string_view list, char separator) {
    std::vector<std::string_view> items;
    for (std::size_t begin = 0; begin <= list.size();) {
        const std::size_t end = std::min(list.find(separator, begin), list.size());
        items.push_back(trimmed(list.substr(begin, end - begin)));
        begin = end + 1;
    }
    return items;
}

std::vector<std::string_view> lines_in(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const auto line : std::views::split(text, '\n')) {
        if (!line.empty()) lines.emplace_back(line);
    }
    return lines;
}

bool has_word(std::string_view words, std::string_view word) {
    return words.contains(' ' + std::string{word} + ' ');
}

std::size_t quoted_length(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0] && text[at] != '\n')
        at += text[at] == '\\' ? 2U : 1U;
    return std::min(at + 1, text.size());
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
}

std::string in_lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::string as_html(std::string_view text) {
    std::string html{text};
    replace_all(html, "&", "&amp;");
    replace_all(html, "<", "&lt;");
    replace_all(html, ">", "&gt;");
    replace_all(html, "\"", "&quot;");
    return html;
}

void add_once(std::vector<std::string>& words, std::string_view word) {
    if (!std::ranges::contains(words, word)) words.emplace_back(word);
}

std::vector<std::string> at_most(std::size_t most, std::vector<std::string> words,
                                 std::string more) {
    if (words.size() <= most) return words;
    words.resize(most);
    words.push_back(std::move(more));
    return words;
}

std::string with_article(std::string_view noun) {
    return (noun.find_first_of("aeiou") == 0 ? "an " : "a ") + std::string{noun};
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    return fmt::to_string(fmt::join(words, separator));
}

std::string listed(const std::vector<std::string>& words, std::string_view last) {
    if (words.size() < 2) return joined(words, "");
    return fmt::format("{} {} {}", fmt::join(words.begin(), words.end() - 1, ", "), last,
                       words.back());
}

std::string first_few(const std::vector<std::string>& words, std::size_t most) {
    if (words.size() <= most) return listed(words);
    return listed(at_most(most - 1, words, fmt::format("{} more", words.size() - most + 1)));
}

} // namespace tracecmp
