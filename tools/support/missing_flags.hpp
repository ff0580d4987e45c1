#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tools/support/trouble.hpp"

namespace tracecmp {

/// Flags for the user to give: each one's long name, and its value.
using FlagValues = std::vector<std::pair<std::string, std::string>>;

/// The command can run once some flags are added, and the user is shown it with them.
class MissingFlags : public Trouble {
public:
    MissingFlags(const std::string& message, std::vector<FlagValues> all)
        : Trouble{"{}", message}, remedies{std::move(all)} {}

    /// Any one of them is enough.
    std::vector<FlagValues> remedies;
};

} // namespace tracecmp
