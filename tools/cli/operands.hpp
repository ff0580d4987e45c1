#pragma once

#include "tools/cli/command_line.hpp"
#include "tools/jobs/request.hpp"

namespace tracecmp::cli {

/// A file goes by its extension. Throws Trouble for a path that has none of the known ones.
jobs::Kind kind_of(const std::string& operand);

/// Completes a request whose flags are set. For an unknown effect it throws Trouble with a
/// suggestion, which may be a file or a command.
void read_operands(const CommandLine& line, jobs::Request& request);

} // namespace tracecmp::cli
