// One row describes a flag for the parser, the help and the completion. It is bound to the member
// of a request that it sets, so nothing is looked up by a flag's name after parsing.
#pragma once

#include <cfloat>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/jobs/restriction.hpp"

namespace tracecmp::cli {

using Words = std::vector<std::string>;

/// What was typed for one flag, each time that it was given. A value that does not suit throws
/// Trouble.
struct Values {
    std::string flag;
    Words all;
    /// Those of the flag.
    Words offers;

    /// The one that counts, for a flag that takes one.
    [[nodiscard]] const std::string& last() const { return all.back(); }
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most = INT64_MAX) const;
    /// A finite number from 0 up to `most`. `wanted` says that in the error.
    [[nodiscard]] float number(std::string_view wanted, float most = FLT_MAX) const;
    /// It must be one of the offers.
    [[nodiscard]] const std::string& choice() const;
    /// Those of all its comma-separated lists.
    [[nodiscard]] Words items() const;
};

/// The kinds of operand that take a flag.
struct Scope {
    /// The help lists the flag under this. Empty for a flag of the command itself.
    std::string_view heading;
    jobs::Need need = jobs::Need::nothing;
    jobs::Programs programs = jobs::Programs::all;
};

struct Flag {
    using Setter = std::function<void(const Values&)>;

    /// "--frames", or with a short form "-o,--output". A compiler's flag has only that: "-I".
    std::string names;
    /// What to call its value in the help. Empty for a switch.
    std::string value_name;
    /// Empty for a flag that is known only so that it can be refused with a reason.
    std::string help;
    Setter set;
    Scope scope;
    /// The values that completion offers.
    Words offers;

    [[nodiscard]] std::string long_name() const { return names.substr(names.rfind(',') + 1); }
};

/// For a switch.
template <class T> Flag::Setter sets(T& member, const T& value) {
    return [&member, value](const Values& /*values*/) { member = value; };
}

/// For a flag whose value is taken as it is typed.
template <class T> Flag::Setter stores(T& member) {
    return [&member](const Values& values) { member = values.last(); };
}

using Flags = std::vector<Flag>;
Flags operator+(Flags first, const Flags& second);
Flags without(Flags flags, const Words& names);

} // namespace tracecmp::cli
