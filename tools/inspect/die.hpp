// Small steps through DWARF's tree, for the files of this folder that read it with libdw.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <dwarf.h>
#include <elfutils/libdw.h>

namespace tracecmp::inspect {

/// A debugging information entry: one node of that tree.
using Die = Dwarf_Die;

/// That of the running program. Null if it has none. One thread at a time may use it.
Dwarf* own_dwarf();

int tag_of(Die die);
/// Empty if it has none.
std::string_view name_in(Die die);
std::optional<Dwarf_Word> number_in(Die die, unsigned attribute_name);
/// That of its declaration. Empty if it has none.
std::string_view file_of(Die die);
/// Empty for void.
std::optional<Die> type_in(Die die);
std::vector<Die> children_of(Die die);
/// Those that a compilation unit defines.
std::vector<Die> functions_in(Die unit);

/// The entry that declares a function. Only that one is nested in its class.
Die declaration_of(Die function);

/// The coroutine frame that a variable points to, in GCC, or that it is, in Clang. Empty for other
/// variables.
std::optional<Die> frame_in(Die variable);

/// The struct that a coroutine's ramp makes, and that its resume and destroy functions are given.
/// Empty for other functions.
std::optional<Die> frame_of(Die function);
/// For one of a coroutine's functions: whether it is the one that callers call.
bool is_ramp(Die function);
/// The name that the linker knows. Empty for some local functions.
std::string_view symbol_of(Die function);

} // namespace tracecmp::inspect
