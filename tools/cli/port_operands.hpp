// A script and its C++ ports among the operands: those that --variants asks to have made, and files
// that have a TRACECMP_SCRIPT.
#pragma once

#include <vector>

#include "tools/cli/command.hpp"
#include "tools/prove/port/ported_script.hpp"

namespace tracecmp::cli {

/// Whether --variants is about a script, because no effect of the catalog is named.
bool asks_for_ports(const Invocation& invocation);

/// Whether one of the .cpp files has a TRACECMP_SCRIPT.
bool has_port_file(const Invocation& invocation);

/// In the order of --variants, and under those names. The files are said to lie in the folder of
/// --output, if there is one. Tells each line that cannot be translated, and then throws Trouble.
std::vector<trace::Subject> variants_of_script(prove::ScriptToPort& script,
                                               const Invocation& invocation,
                                               const trace::Scenario& scenario);

} // namespace tracecmp::cli
