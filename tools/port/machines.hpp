// An iterator as a C++ state machine. The passes of tools/lower decide all that matters: the
// fields, the states and the closures. This prints their result in the form of the catalog's
// machines, as tools/lower/machine.cpp does in C#.
#pragma once

#include "tools/port/member_code.hpp"

namespace tracecmp::port {

/// For a method that is an iterator, or has one as a local function. `heading` is its own.
void add_machines(Translation& translation, const Member& member, const Rewritten& rewritten,
                  const Heading& heading, Comments& comments, MemberCode& code);

} // namespace tracecmp::port
