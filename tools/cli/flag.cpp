#include "tools/cli/flag.hpp"

#include <algorithm>
#include <cmath>

#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {

std::int64_t Values::integer(std::int64_t least, std::int64_t most) const {
    return parse_integer(flag, last(), least, most);
}

float Values::number(std::string_view wanted, float most) const {
    const std::optional<float> value = parse_float(last());
    if (value && *value >= 0.0f && *value <= most) return std::abs(*value); // -0 is 0.
    throw Trouble{"{} must be {}, not '{}'{}", flag, wanted, last(), decimal_point_hint(last())};
}

const std::string& Values::choice() const {
    if (std::ranges::contains(offers, last())) return last();
    throw Trouble{"{} cannot be '{}': {}", flag, last(), suggestion(last(), offers)};
}

Words Values::items() const {
    Words words;
    for (const std::string& list : all) append(words, split_list(list));
    return words;
}

Flags operator+(Flags first, const Flags& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Flags without(Flags flags, const Words& names) {
    std::erase_if(flags,
                  [&](const Flag& flag) { return std::ranges::contains(names, flag.names); });
    return flags;
}

} // namespace tracecmp::cli
