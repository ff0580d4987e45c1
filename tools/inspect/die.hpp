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
/// Empty for void.
std::optional<Die> type_in(Die die);
std::vector<Die> children_of(Die die);
/// Those that a compilation unit defines.
std::vector<Die> functions_in(Die unit);

/// The coroutine frame that a variable points to, in GCC, or that it is, in Clang. Empty for other
/// variables.
std::optional<Die> frame_in(Die variable);

/// The struct that a coroutine's ramp makes, and that its resume and destroy functions are given.
/// Empty for other functions.
std::optional<Die> frame_of(Die function);

} // namespace tracecmp::inspect
