// Pass 6. Prints the tree as C#, after any of the passes.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/lower/listing.hpp"
#include "tools/lower/members.hpp"

namespace tracecmp::lower {

struct PrintOptions {
    /// Makes the text legal C#, as Speller explains.
    std::optional<std::string> legal_suffix;
    /// A comment to put below a yield, by its state.
    std::map<int, std::string> notes;
};

/// `method` has the tables that the members refer to.
Listing print(const Method& method, const Members& members, const PrintOptions& options = {});

} // namespace tracecmp::lower
