// A port keeps its author's names. One that C++ or the library has taken gets a `_` at its end.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace tracecmp::port {

/// Whether it is a keyword, a macro of the C library, or a name that a port's own code relies on.
bool is_reserved(std::string_view name);

/// Whether the engine calls a script's method of this name by itself.
bool is_message(std::string_view name);

/// An enum is a scope of its own, so only keywords and macros are in the way.
std::string enumerator_name(const std::string& name);

/// `wanted`, or else that with a number. It is then among the `taken`.
std::string take_name(const std::string& wanted, std::set<std::string>& taken);

} // namespace tracecmp::port
