// Turns the death of a user's C++ program into a plain cause, at the user's own line.
#pragma once

#include <string>

#include "tools/process/child_run.hpp"
#include "tools/toolchain/cpp_compiler.hpp"

namespace tracecmp::subjects {

/// Improves on `plain` from a sanitizer's report in its output, or from `fault_line`, which is
/// what the child's signal handler replied, if it did.
process::Fault explain_fault(process::Fault plain, const std::string& fault_line,
                             const toolchain::CppProgram& program, const trace::Source& source);

} // namespace tracecmp::subjects
