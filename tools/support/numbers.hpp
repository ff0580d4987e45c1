// Numbers as people type and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tracecmp {

/// Takes `0.02`, C#'s `0.02f`, or a fraction such as `1/50`. The result may be NaN or infinite.
std::optional<float> parse_float(std::string_view text);

/// Takes a plain decimal, such as `0.02` or `2e-2`.
std::optional<double> parse_double(std::string_view text);

/// Takes a plain whole number, such as `-12`.
std::optional<std::int64_t> parse_whole(std::string_view text);

/// For the end of an error about `text`: advice if it is a number with a decimal comma, such as
/// `0,02`, and otherwise nothing.
std::string decimal_point_hint(std::string_view text);

/// 1000000 gives "1,000,000".
std::string grouped(std::int64_t number);

/// "1 frame", "1,200 frames".
std::string counted(std::int64_t count, std::string_view noun);

/// Throws Trouble that names `what` and the range, unless `text` is a whole number within it.
std::int64_t parse_integer(std::string_view what, std::string_view text, std::int64_t least,
                           std::int64_t most);

} // namespace tracecmp
