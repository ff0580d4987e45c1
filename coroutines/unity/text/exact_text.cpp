// exact_text of number_format.hpp. It must agree with ExactText.Of, which writes the numbers in
// the trace of a C# script.
#include "coroutines/unity/text/number_format.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace tracecmp::unity {
namespace {

/// As C's %G writes it.
std::string with_significant_digits(double value, int digits) {
    std::array<char, 32> buffer{};
    const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                                       std::chars_format::general, digits);
    std::string text{buffer.data(), written.ptr};
    std::ranges::replace(text, 'e', 'E');
    return text;
}

/// Makes 15000000 of 1.5E+07.
std::string without_exponent(const std::string& text) {
    const std::size_t letter_e = text.find('E');
    const std::size_t sign_and_first_digit = text.starts_with('-') ? 2 : 1;
    std::string digits = text.substr(0, letter_e);
    std::erase(digits, '.');
    digits.resize(sign_and_first_digit + std::stoul(text.substr(letter_e + 1)), '0');
    return digits;
}

template <class Real> bool reads_back_as(Real value, const std::string& text) {
    Real read = 0;
    std::from_chars(text.data(), text.data() + text.size(), read);
    return read == value;
}

template <class Real> std::string shortest_exact_text(Real value) {
    if (!std::isfinite(value)) return to_text(value);

    constexpr int most = std::numeric_limits<Real>::max_digits10;
    int digits = std::numeric_limits<Real>::digits10;
    std::string text = with_significant_digits(value, digits);
    while (digits < most && !reads_back_as(value, text))
        text = with_significant_digits(value, ++digits);

    // C writes 1E+07, where .NET has an exponent only for more digits than it may need.
    if (!text.contains("E+") || std::abs(value) >= std::pow(10.0, most)) return text;
    return without_exponent(text);
}

} // namespace

std::string exact_text(float value) { return shortest_exact_text(value); }
std::string exact_text(double value) { return shortest_exact_text(value); }

} // namespace tracecmp::unity
