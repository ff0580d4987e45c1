// What C# calls a custom numeric format, such as "#,##0.00" or "0 'points'". Sections (;),
// exponents (E+0) and per mille are not implemented.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coroutines/unity/text/decimal_digits.hpp"

namespace tracecmp::unity {

class NumberPattern {
public:
    /// Nothing, if the format has something that is not implemented.
    static std::optional<NumberPattern> parse(std::string_view format);

    std::string write(DecimalDigits number) const;

private:
    /// The places for digits on one side of the point, each a 0 or a #, and the text around them.
    struct Side {
        std::string places;
        /// One more than there are places: texts[i] comes before places[i].
        std::vector<std::string> texts{""};
    };

    void add_symbol(char symbol);
    void add_text(std::string_view text) { current_side().texts.back() += text; }
    Side& current_side() { return has_point_ ? fraction_ : whole_; }

    std::string write_whole_part(const DecimalDigits& number) const;
    std::string write_fraction(const DecimalDigits& number) const;

    Side whole_;
    Side fraction_;
    bool has_point_ = false;
    /// A comma between two places groups the thousands. One after the last divides by 1000.
    bool groups_thousands_ = false;
    int trailing_commas_ = 0;
    int percent_signs_ = 0;
};

} // namespace tracecmp::unity
