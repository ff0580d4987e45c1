// The running program's functions and source lines, from its DWARF. One thread at a time may ask.
#pragma once

#include <string_view>
#include <vector>

#include "tools/inspect/memory.hpp"

namespace tracecmp::inspect {

/// The names last as long as the program.
struct Function {
    /// Its instructions. If an optimiser has split them, this is the first part.
    Block code;
    /// As it was declared, with any template arguments: "await_ready", "~Task", "operator()".
    std::string_view name;
    /// The class of a member function, or "lambda". Empty for any other function.
    std::string_view owner;
    /// The line of its name.
    int line = 0;
    /// The name that the linker knows. Empty for some local functions.
    std::string_view symbol;
    /// Whether it is the destructor of a class that has a promise's or an awaiter's members.
    bool destroys_promise_or_awaiter = false;

    /// A compiler makes several functions of one coroutine. They all have its name.
    bool is_of_coroutine = false;
    /// The one of those that the coroutine's callers call. It makes the frame.
    bool is_ramp = false;
};

/// All that were compiled with -g, in the order of their addresses.
std::vector<Function> own_functions();

struct SourceLine {
    std::string_view file;
    int line = 0; ///< 0 if it is not known.
};

/// The line that an instruction was compiled from.
SourceLine line_at(Address instruction);

} // namespace tracecmp::inspect
