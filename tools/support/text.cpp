#include "tools/support/text.hpp"

#include <algorithm>
#include <ranges>

namespace tracecmp {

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

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
}

void add_once(std::vector<std::string>& words, std::string_view word) {
    if (!std::ranges::contains(words, word)) words.emplace_back(word);
}

std::string listed(const std::vector<std::string>& words, std::string_view last) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) text += i + 1 < words.size() ? ", " : ' ' + std::string{last} + ' ';
        text += words[i];
    }
    return text;
}

std::string first_few(std::vector<std::string> words, std::size_t most) {
    if (const std::size_t count = words.size(); count > most) {
        words.resize(most - 1);
        words.push_back(std::to_string(count - words.size()) + " more");
    }
    return listed(words);
}

} // namespace tracecmp
