// The running program's functions and source lines, from its DWARF. One thread at a time may ask.
#pragma once

#include <span>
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
    /// For the operator() of a class: the name of a data member that has that class, if it is one
    /// of the names that own_functions() was given.
    std::string_view callable_member;
    /// The classes that it returns and that it takes first, be it by reference. Each may be empty.
    std::string_view result;
    std::string_view argument;

    /// A compiler makes several functions of one coroutine. They all have its name.
    bool is_of_coroutine = false;
    /// The one of those that the coroutine's callers call. It makes the frame.
    bool is_ramp = false;
};

/// All that were compiled with -g, in the order of their addresses.
std::vector<Function> own_functions(std::span<const std::string_view> member_names);

/// Says where the instructions from `start` on were compiled from.
struct LineRow {
    Address start = 0;
    std::string_view file;
    int line = 0; ///< 0 if it is not known.
    int column = 0;
};

LineRow line_at(Address instruction);
/// In the order of their addresses.
std::vector<LineRow> lines_of(Block code);

} // namespace tracecmp::inspect
