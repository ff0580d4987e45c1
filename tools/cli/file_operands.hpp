// Tells the operands that are files from those that are effects, and checks what can be checked
// before anything is compiled.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"

namespace tracecmp::cli {

enum class OperandKind : std::uint8_t { effect, script, cpp, trace };

/// A file goes by its extension. Throws Trouble for a path that has none of those.
OperandKind kind_of(const std::string& operand);

std::vector<std::string> operands_of_kind(const Invocation& invocation, OperandKind kind);
/// With those of --vs.
std::vector<std::string> file_operands(const Invocation& invocation);

/// Whether there is a script among the operands, or an effect's C# original is asked for.
bool runs_csharp(const Invocation& invocation);

/// If the .cs file is only methods, with no class around them, tells what is assumed about it.
void tell_if_pasted(const std::string& file);

/// Those that apply to one kind of file alone.
Flags file_flags();

/// Throws Trouble for a file that is missing, too large or named twice, and for a flag that none
/// of the operands has a use for.
void check_file_operands(const Invocation& invocation);

} // namespace tracecmp::cli
