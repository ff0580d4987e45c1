#include "coroutines/unity/text/decimal_digits.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <utility>

namespace tracecmp::unity {

DecimalDigits::DecimalDigits(bool is_negative, std::string digits, int point)
    : is_negative_{is_negative}, digits_{std::move(digits)}, point_{point} {
    drop_trailing_zeros();
}

DecimalDigits::DecimalDigits(bool is_negative, std::uint64_t magnitude)
    : is_negative_{is_negative}, digits_{std::to_string(magnitude)},
      point_{static_cast<int>(digits_.size())} {
    drop_trailing_zeros();
}

DecimalDigits DecimalDigits::nearest(double value, int count) {
    // to_chars rounds a half to even, and Mono away from zero. So take far more digits than needed.
    constexpr int plenty = 50;
    std::array<char, plenty + 10> buffer{};
    const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(),
                                       std::abs(value), std::chars_format::scientific, plenty);
    const std::string text{buffer.data(), written.ptr}; // Such as 1.2500...00e+02.
    const int exponent = std::stoi(text.substr(text.find('e') + 1));

    DecimalDigits number{value < 0, text.front() + text.substr(2, plenty), exponent + 1};
    number.round_to_digits(count);
    return number;
}

std::string DecimalDigits::whole_part(int fewest) const {
    std::string part;
    for (int index = std::min(0, point_ - fewest); index < point_; ++index) part += digit_at(index);
    return part;
}

std::string DecimalDigits::fraction(int fewest) const {
    const int end = std::max(static_cast<int>(digits_.size()), point_ + fewest);
    std::string part;
    for (int index = point_; index < end; ++index) part += digit_at(index);
    return part;
}

void DecimalDigits::round_to_digits(int count) {
    if (count >= std::ssize(digits_)) return;
    const bool rounds_up = digit_at(count) >= '5';
    digits_.resize(static_cast<std::size_t>(std::max(count, 0)));
    if (rounds_up) {
        while (digits_.ends_with('9')) digits_.pop_back();
        if (digits_.empty()) {
            digits_ = "1";
            ++point_;
        } else {
            ++digits_.back();
        }
    }
    drop_trailing_zeros();
}

void DecimalDigits::drop_trailing_zeros() {
    while (digits_.ends_with('0')) digits_.pop_back();
    if (digits_.empty()) point_ = 0;
}

char DecimalDigits::digit_at(int index) const {
    const bool is_significant = index >= 0 && index < std::ssize(digits_);
    return is_significant ? digits_[static_cast<std::size_t>(index)] : '0';
}

} // namespace tracecmp::unity
