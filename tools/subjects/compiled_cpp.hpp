// What a C++ effect and a C++ program have in common once they are compiled.
#pragma once

#include <string>
#include <vector>

#include "tools/process/child_process.hpp"
#include "tools/toolchain/cpp_compiler.hpp"

namespace tracecmp::subjects {

/// How to run it so that a fault leaves what explain_fault() reads.
process::Launch cpp_launch(const toolchain::CppProgram& program,
                           const std::vector<std::string>& arguments);

/// Adds how it was built, the first few warnings, and the frames that were elided.
void add_what_the_compiler_said(const toolchain::CppProgram& program, trace::Ending& ending);

} // namespace tracecmp::subjects
