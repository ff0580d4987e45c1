// Operands that are programs: files with a main of their own, and C# files with only an iterator.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "tools/trace/run.hpp"

namespace tracecmp::cli {

/// Those of the source files that run as programs. A .cs file that is not among them is compiled
/// with each that is. `beside_a_program` says that a saved trace of one is an operand too.
std::vector<std::string> program_operands(const Invocation& invocation, bool beside_a_program);

/// Throws Trouble for a flag that only an effect has a use for.
void check_program_flags(const Invocation& invocation);

/// One for each build of a C++ program, or the one of a C# program, under that name. It compiles
/// them now. `programs` are those of program_operands().
std::vector<trace::Subject> program_subjects(const std::string& file, const std::string& name,
                                             const std::vector<std::string>& programs,
                                             const Invocation& invocation);

} // namespace tracecmp::cli
