#include "coroutines/unity/text/number_format.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <type_traits>

#include "coroutines/unity/exceptions.hpp"
#include "coroutines/unity/text/decimal_digits.hpp"
#include "coroutines/unity/text/number_pattern.hpp"
#include "coroutines/unity/text/utf16.hpp"

namespace tracecmp::unity {
namespace {

/// A letter and perhaps a number, such as "F2". Any other format is a NumberPattern.
struct StandardFormat {
    char letter = 'G'; ///< As a capital. It is '?' if the number is too long.
    bool is_lower_case = false;
    std::optional<int> precision;

    static std::optional<StandardFormat> parse(std::string_view format) {
        if (format.empty()) return StandardFormat{};
        const bool is_lower_case = format[0] >= 'a' && format[0] <= 'z';
        const char letter = is_lower_case ? static_cast<char>(format[0] - 'a' + 'A') : format[0];
        const std::string digits{format.substr(1)};
        if (letter < 'A' || letter > 'Z') return std::nullopt;
        if (digits.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;

        if (digits.empty()) return StandardFormat{letter, is_lower_case};
        if (digits.size() > 2) return StandardFormat{'?'};
        return StandardFormat{letter, is_lower_case, std::stoi(digits)};
    }
};

/// How many digits Mono takes of a float or a double: usually, and if the format asks for more.
struct DigitsTaken {
    int usual;
    int most;
};

[[noreturn]] void refuse_format() { throw Exception{"Format specifier was invalid."}; }

std::string with_leading_zeros(std::string digits, int fewest) {
    const int missing = std::max(fewest - static_cast<int>(digits.size()), 0);
    return digits.insert(0, static_cast<std::size_t>(missing), '0');
}

std::string with_thousands_grouped(std::string digits) {
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

std::string point_and_fraction(const DecimalDigits& number, int fewest_decimals) {
    const std::string digits = number.fraction(fewest_decimals);
    return digits.empty() ? "" : "." + digits;
}

std::string plain_notation(const DecimalDigits& number, int fewest_decimals) {
    return number.sign() + number.whole_part(1) + point_and_fraction(number, fewest_decimals);
}

std::string scientific_notation(DecimalDigits number, int fewest_decimals, bool is_lower_case,
                                int exponent_digits) {
    const int exponent = number.exponent();
    number.multiply_by_ten_to_the(-exponent);
    return plain_notation(number, fewest_decimals) + (is_lower_case ? 'e' : 'E') +
           (exponent < 0 ? '-' : '+') +
           with_leading_zeros(std::to_string(std::abs(exponent)), exponent_digits);
}

std::string format_e(DecimalDigits number, int decimals, bool is_lower_case) {
    number.round_to_digits(decimals + 1);
    return scientific_notation(number, decimals, is_lower_case, 3);
}

std::string format_f(DecimalDigits number, int decimals) {
    number.round_to_decimals(decimals);
    return plain_notation(number, decimals);
}

std::string format_g(DecimalDigits number, int digits, bool is_lower_case) {
    number.round_to_digits(digits);
    const bool is_plain = number.exponent() >= -4 && number.exponent() < digits;
    return is_plain ? plain_notation(number, 0) : scientific_notation(number, 0, is_lower_case, 2);
}

std::string format_n(DecimalDigits number, int decimals) {
    number.round_to_decimals(decimals);
    return number.sign() + with_thousands_grouped(number.whole_part(1)) +
           point_and_fraction(number, decimals);
}

std::string format_p(DecimalDigits number, int decimals) {
    number.multiply_by_ten_to_the(2);
    return format_n(number, decimals) + " %";
}

std::string format_x(std::uint64_t bits, int fewest_digits, bool is_lower_case) {
    const std::string_view symbols = is_lower_case ? "0123456789abcdef" : "0123456789ABCDEF";
    std::string digits;
    for (; bits != 0; bits /= 16) digits.insert(0, 1, symbols[bits % 16]);
    return with_leading_zeros(digits, std::max(fewest_digits, 1));
}

/// The formats that every kind of number has. G shows `usual_digits`, unless it says how many.
std::string format_digits(const DecimalDigits& number, StandardFormat format, int usual_digits) {
    const auto [letter, is_lower_case, precision] = format;
    switch (letter) {
    case 'E': return format_e(number, precision.value_or(6), is_lower_case);
    case 'F': return format_f(number, precision.value_or(2));
    case 'G': return format_g(number, precision > 0 ? *precision : usual_digits, is_lower_case);
    case 'N': return format_n(number, precision.value_or(2));
    case 'P': return format_p(number, precision.value_or(2));
    default: refuse_format();
    }
}

std::string format_by_pattern(const DecimalDigits& number, std::string_view format) {
    const std::optional pattern = NumberPattern::parse(format);
    if (!pattern) refuse_format();
    return pattern->write(number);
}

template <class Whole> std::string format_whole(Whole value, std::string_view format) {
    constexpr int all_digits = 20;
    const auto bits = static_cast<std::make_unsigned_t<Whole>>(value);
    // Mono reads a short or an sbyte as unsigned if the format begins with X, even in a pattern.
    const bool begins_with_x = format.starts_with('X') || format.starts_with('x');
    const bool is_negative = value < Whole{} && (sizeof value >= sizeof(int) || !begins_with_x);
    const DecimalDigits number{is_negative,
                               is_negative ? static_cast<decltype(bits)>(-bits) : bits};

    const std::optional standard = StandardFormat::parse(format);
    if (!standard) return format_by_pattern(number, format);
    const int fewest_digits = std::max(standard->precision.value_or(1), 1);
    if (standard->letter == 'D') return number.sign() + number.whole_part(fewest_digits);
    if (standard->letter == 'X') return format_x(bits, fewest_digits, standard->is_lower_case);
    return format_digits(number, *standard, all_digits);
}

/// The usual digits if they read back as the number, and otherwise the most.
template <class Real> std::string format_r(Real value, DigitsTaken taken) {
    std::string usual = format_g(DecimalDigits::nearest(value, taken.usual), taken.usual, false);
    double read = 0;
    std::from_chars(usual.data(), usual.data() + usual.size(), read);
    if (static_cast<Real>(read) == value) return usual;
    return format_g(DecimalDigits::nearest(value, taken.most), taken.most, false);
}

template <class Real>
std::string format_real(Real value, std::string_view format, DigitsTaken taken) {
    if (std::isnan(value)) return "NaN";
    if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";

    const std::optional standard = StandardFormat::parse(format);
    if (!standard) return format_by_pattern(DecimalDigits::nearest(value, taken.usual), format);
    if (standard->letter == 'R') return format_r(value, taken);

    const bool asks_for_more = (standard->letter == 'G' && standard->precision > taken.usual) ||
                               (standard->letter == 'E' && standard->precision >= taken.usual);
    const int count = asks_for_more ? taken.most : taken.usual;
    return format_digits(DecimalDigits::nearest(value, count), *standard, taken.usual);
}

} // namespace

std::string to_text(std::int8_t value, std::string_view format) {
    return format_whole(value, format);
}
std::string to_text(std::uint8_t value, std::string_view format) {
    return format_whole(value, format);
}
std::string to_text(std::int16_t value, std::string_view format) {
    return format_whole(value, format);
}
std::string to_text(std::uint16_t value, std::string_view format) {
    return format_whole(value, format);
}
std::string to_text(std::int32_t value, std::string_view format) {
    return format_whole(value, format);
}
std::string to_text(std::uint32_t value, std::string_view format) {
    return format_whole(value, format);
}
std::string to_text(std::int64_t value, std::string_view format) {
    return format_whole(value, format);
}
std::string to_text(std::uint64_t value, std::string_view format) {
    return format_whole(value, format);
}

std::string to_text(float value, std::string_view format) {
    return format_real(value, format, {.usual = 7, .most = 9});
}
std::string to_text(double value, std::string_view format) {
    return format_real(value, format, {.usual = 15, .most = 17});
}

std::string to_text(bool value, std::string_view /*format*/) { return value ? "True" : "False"; }
std::string to_text(char16_t value, std::string_view /*format*/) {
    return utf16::bytes_of({&value, 1});
}
std::string to_text(Text value, std::string_view /*format*/) { return std::string{value.bytes()}; }
std::string to_text(const char* value, std::string_view /*format*/) { return to_text(Text{value}); }
std::string to_text(std::nullptr_t /*value*/, std::string_view /*format*/) { return ""; }

bool is_supported_format(std::string_view format, bool is_whole_number) {
    const std::optional standard = StandardFormat::parse(format);
    if (!standard) return NumberPattern::parse(format).has_value();
    const std::string_view letters = is_whole_number ? "DEFGNPX" : "EFGNPR";
    return letters.contains(standard->letter);
}

} // namespace tracecmp::unity
