// A number as decimal digits. Mono formats in two steps: it takes a fixed number of digits, 7 of a
// float and 15 of a double, and then rounds those as the format asks. So 2.675 is "2.68" with F2,
// although the double is a little less, and 16777216f is "16777220" with F0.
#pragma once

#include <cstdint>
#include <string>

namespace tracecmp::unity {

class DecimalDigits {
public:
    DecimalDigits(bool is_negative, std::uint64_t magnitude);
    /// The first `count` significant digits of a finite number.
    static DecimalDigits nearest(double value, int count);

    /// Zero has no sign, even if it is a negative number that was rounded.
    std::string sign() const { return is_negative_ && !digits_.empty() ? "-" : ""; }
    /// The power of ten of the first digit.
    int exponent() const { return digits_.empty() ? 0 : point_ - 1; }
    /// The digits before the point, with zeros in front to make `fewest`.
    std::string whole_part(int fewest) const;
    /// The digits after the point, with zeros behind to make `fewest`.
    std::string fraction(int fewest) const;

    void multiply_by_ten_to_the(int power) { point_ += digits_.empty() ? 0 : power; }
    /// A half is rounded away from zero.
    void round_to_digits(int count);
    void round_to_decimals(int count) { round_to_digits(point_ + count); }

private:
    DecimalDigits(bool is_negative, std::string digits, int point);
    void drop_trailing_zeros();
    /// Counted from the first significant digit. Before it and past the last there are zeros.
    char digit_at(int index) const;

    bool is_negative_;
    std::string digits_; ///< From the first that is not 0 to the last. Zero has none.
    int point_;          ///< How many digits stand before the point: 3 for 120, and -1 for 0.012.
};

} // namespace tracecmp::unity
