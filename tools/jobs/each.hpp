// report --each: one request becomes a request for each operand, and nothing is compared across
// them. Each part below has a .cpp file of its own.
#pragma once

#include "tools/jobs/request.hpp"

namespace tracecmp::jobs {

// each_files.cpp

/// An operand, and the other files of the request that it is compiled with.
struct Unit {
    Operand operand;
    std::vector<Operand> helpers;
    /// Whether it looks like a mere part of a program, or a class that a script needs.
    bool is_helper = false;
    /// A C# file with only a generic iterator counts, since it is walked as a program is run.
    bool is_program = false;
    bool has_main = false;
};

/// One for each operand, in their order. It goes by the files' text, and compiles nothing.
std::vector<Unit> units_of(const RunRequest& request);

// each_flags.cpp

/// Throws Trouble for a flag that suits none of the units.
void check_flags_for_each(const RunRequest& request, const std::vector<Unit>& all);

/// The request for that unit alone, without the flags that are meant for others among `all`.
RunRequest request_for(const Unit& unit, const std::vector<Unit>& all, const RunRequest& request);

} // namespace tracecmp::jobs
