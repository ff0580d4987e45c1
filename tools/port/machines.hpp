// An iterator as a C++ state machine. The passes of tools/lower build the machine, with its fields,
// its states and its closures. This prints it in the form of the catalog's machines.
#pragma once

#include "tools/port/member_code.hpp"

namespace tracecmp::port {

/// For a method that is an iterator, or has one as a local function. `heading` is its own, and
/// `written` is its scope before the passes.
void add_machines(const MethodScope& written, Summaries& summaries, const Heading& heading,
                  Comments& comments, MemberCode& code);

} // namespace tracecmp::port
