// A script can have dozens of notices, and nobody reads that many. The host gives each a rank, and
// only the first few by rank are printed.
#pragma once

#include <string>
#include <vector>

#include "tools/trace/trace.hpp"

namespace tracecmp::csharp {

struct RankedNotice {
    std::string text;
    /// The lower, the more important.
    int rank = 0;
    bool is_about_other_scripts = false;
};

/// Puts the most important in front of the ending's notices, the script's own first. The rest
/// follow them all, as minor ones.
void add_notices(std::vector<RankedNotice> notices, trace::Ending& ending);

} // namespace tracecmp::csharp
