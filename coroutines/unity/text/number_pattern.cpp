#include "coroutines/unity/text/number_pattern.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace tracecmp::unity {
namespace {

bool starts_with_unimplemented_symbol(std::string_view format) {
    using namespace std::string_view_literals;
    constexpr std::array symbols{";"sv,   "‰"sv,  "\0"sv,  "E0"sv, "E+0"sv,
                                 "E-0"sv, "e0"sv, "e+0"sv, "e-0"sv};
    return std::ranges::any_of(symbols, [&](auto symbol) { return format.starts_with(symbol); });
}

/// Cuts off as much as there is of `count` bytes, and returns it.
std::string_view take_bytes(std::string_view& format, std::size_t count) {
    const std::string_view taken = format.substr(0, count);
    format.remove_prefix(taken.size());
    return taken;
}

} // namespace

std::optional<NumberPattern> NumberPattern::parse(std::string_view format) {
    NumberPattern pattern;
    while (!format.empty()) {
        if (starts_with_unimplemented_symbol(format)) return std::nullopt;
        const char symbol = take_bytes(format, 1).front();
        if (symbol == '\\') {
            pattern.add_text(take_bytes(format, 1));
        } else if (symbol == '\'' || symbol == '"') {
            pattern.add_text(take_bytes(format, format.find(symbol)));
            take_bytes(format, 1);
        } else {
            pattern.add_symbol(symbol);
        }
    }
    return pattern;
}

void NumberPattern::add_symbol(char symbol) {
    switch (symbol) {
    case '0':
    case '#':
        if (!has_point_ && std::exchange(trailing_commas_, 0) > 0) groups_thousands_ = true;
        current_side().places += symbol;
        current_side().texts.emplace_back();
        break;
    case '.': has_point_ = true; break;
    case ',':
        if (!has_point_ && !whole_.places.empty()) ++trailing_commas_;
        break;
    case '%':
        ++percent_signs_;
        add_text("%");
        break;
    default: add_text({&symbol, 1});
    }
}

std::string NumberPattern::write(DecimalDigits number) const {
    number.multiply_by_ten_to_the(2 * percent_signs_ - 3 * trailing_commas_);
    number.round_to_decimals(static_cast<int>(fraction_.places.size()));
    return number.sign() + write_whole_part(number) + write_fraction(number);
}

/// Every place from the first 0 on shows a digit. Digits without a place go before the first.
std::string NumberPattern::write_whole_part(const DecimalDigits& number) const {
    const std::size_t places = whole_.places.size();
    const std::size_t first_zero = std::min(whole_.places.find('0'), places);
    const std::string digits = number.whole_part(static_cast<int>(places - first_zero));

    std::string text = whole_.texts.front();
    if (places == 0 && !has_point_) return text;
    // The units are in column 1, the tens in column 2.
    for (std::size_t column = std::max(places, digits.size()); column > 0; --column) {
        if (column <= digits.size()) {
            text += digits[digits.size() - column];
            if (groups_thousands_ && column > 1 && column % 3 == 1) text += ',';
        }
        if (column <= places) text += whole_.texts[places - column + 1];
    }
    return text;
}

/// Every place up to the last 0 shows a digit. Without a digit there is no point.
std::string NumberPattern::write_fraction(const DecimalDigits& number) const {
    const std::size_t last_zero = fraction_.places.rfind('0');
    const std::string digits =
        number.fraction(last_zero == std::string::npos ? 0 : static_cast<int>(last_zero) + 1);

    std::string text = digits.empty() ? "" : ".";
    for (std::size_t place = 0; place < fraction_.texts.size(); ++place) {
        text += fraction_.texts[place];
        if (place < digits.size()) text += digits[place];
    }
    return text;
}

} // namespace tracecmp::unity
