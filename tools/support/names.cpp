#include "tools/support/names.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "tools/support/text.hpp"

namespace tracecmp {
namespace {

char lower(char c) { return static_cast<char>(std::tolower(static_cast<unsigned char>(c))); }
char upper(char c) { return static_cast<char>(std::toupper(static_cast<unsigned char>(c))); }

std::string folded(std::string_view name) {
    std::string result;
    for (const char c : name) {
        if (c != '-' && c != '_') result += lower(c);
    }
    return result;
}

/// To swap two neighbours is one edit, as it is one slip of the fingers.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, std::size_t{0});
    std::vector<std::size_t> above = row;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const std::vector<std::size_t> two_above = std::exchange(above, row);
        row[0] = i + 1;
        for (std::size_t j = 1; j < row.size(); ++j) {
            row[j] =
                std::min({above[j - 1] + (a[i] == b[j - 1] ? 0 : 1), above[j] + 1, row[j - 1] + 1});
            const bool is_swap = i > 0 && j > 1 && a[i] == b[j - 2] && a[i - 1] == b[j - 1];
            if (is_swap) row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

bool same_name(std::string_view a, std::string_view b) { return folded(a) == folded(b); }

bool has_name(const std::vector<std::string>& known, std::string_view name) {
    return std::ranges::contains(known, folded(name), folded);
}

bool is_cpp_keyword(std::string_view name) {
    constexpr std::string_view keywords =
        " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char"
        " char8_t char16_t char32_t class co_await co_return co_yield compl concept const"
        " const_cast consteval constexpr constinit continue decltype default delete do double"
        " dynamic_cast else enum errno explicit export extern false float for friend goto if inline"
        " int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
        " protected public register reinterpret_cast requires return short signed sizeof static"
        " static_assert static_cast struct switch template this thread_local throw true try typedef"
        " typeid typename union unsigned using virtual void volatile wchar_t while xor xor_eq ";
    return has_word(keywords, name);
}

std::string snake_case(std::string_view pascal) {
    std::string snake;
    for (const char c : pascal) {
        if (c != lower(c) && !snake.empty() && snake.back() != '_') snake += '_';
        snake += lower(c);
    }
    return snake;
}

std::string pascal_case(std::string_view snake) {
    std::string pascal;
    bool word_begins = true;
    for (const char c : snake) {
        if (c != '_') pascal += word_begins ? upper(c) : c;
        word_begins = c == '_';
    }
    return pascal;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& known,
                       std::string_view fallback) {
    const std::string wanted = folded(typed);
    const auto distance = [&](const std::string& name) {
        const bool abbreviated = wanted.size() >= 3 && folded(name).starts_with(wanted);
        return abbreviated ? std::size_t{1} : edit_distance(wanted, folded(name));
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest != known.end() && distance(*nearest) <= (wanted.size() + 2) / 3) {
        return fmt::format("did you mean {}?", *nearest);
    }
    if (!fallback.empty()) return std::string{fallback};
    return known.empty() ? "there are none" : "choose from " + joined(known, ", ");
}

} // namespace tracecmp
