#include "tools/support/numbers.hpp"

#include <algorithm>
#include <charconv>

#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp {
namespace {

template <class Number> std::optional<Number> parse_whole_text(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || end != text.end()) return std::nullopt;
    return number;
}

/// As in C#, a number that is too large for its type is infinite, and one too small is 0.
template <class Real> std::optional<Real> parse_real(std::string_view text) {
    if (const auto number = parse_whole_text<Real>(text)) return number;
    return parse_whole_text<long double>(text).transform(
        [](long double extreme) { return static_cast<Real>(extreme); });
}

std::optional<float> parse_decimal(std::string_view text) {
    text = trimmed(text);
    if (const auto number = parse_real<float>(text)) return number;
    return parse_real<float>(text.substr(0, text.find_last_not_of("fF") + 1));
}

} // namespace

std::optional<float> parse_float(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return parse_decimal(text);
    const auto numerator = parse_decimal(text.substr(0, slash));
    const auto denominator = parse_decimal(text.substr(slash + 1));
    if (!numerator || !denominator) return std::nullopt;
    return *numerator / *denominator;
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
    return parse_whole_text<std::int64_t>(text);
}

std::optional<double> parse_double(std::string_view text) { return parse_real<double>(text); }

std::string decimal_point_hint(std::string_view text) {
    std::string mended{text};
    std::ranges::replace(mended, ',', '.');
    if (mended == text || !parse_float(mended)) return {};
    return fmt::format("; a decimal point is needed, and not a comma: {}", mended);
}

std::string grouped(std::int64_t number) {
    return number < 0
               ? fmt::format("-{}", fmt::group_digits(0 - static_cast<std::uint64_t>(number)))
               : fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::int64_t parse_integer(std::string_view what, std::string_view text, std::int64_t least,
                           std::int64_t most) {
    const auto number = parse_whole_text<std::int64_t>(text);
    if (!number || *number < least || *number > most) {
        throw Trouble{"{} must be a whole number from {} to {}, not '{}'", what, grouped(least),
                      grouped(most), text};
    }
    return *number;
}

} // namespace tracecmp
