// What a C++ effect and a C++ program have in common once they are compiled.
#pragma once

#include <string>
#include <vector>

#include "tools/process/child_run.hpp"
#include "tools/toolchain/cpp_compiler.hpp"

namespace tracecmp::subjects {

/// How to run it so that a fault leaves what explain_fault() reads. It is in cpp_launch.cpp.
process::Launch cpp_launch(const toolchain::CppProgram& program, const trace::Scenario& scenario,
                           const std::vector<std::string>& arguments = {});

/// Whether AddressSanitizer has reported that in a program's output.
bool used_dead_object(std::string_view output);

/// Whether AddressSanitizer or the child's own signal handler has reported that.
bool overflowed_stack(std::string_view output, const trace::Json& fault_reply);

/// Adds how it was built, and the first few warnings.
void add_what_the_compiler_said(const toolchain::CppProgram& program, trace::Ending& ending);

/// Turns the death of a user's program into a plain cause, at the user's own line. It improves on
/// `plain` from a sanitizer's report in its output, or from `fault_reply`, which is what the
/// child's signal handler replied, if it did.
process::Fault explain_fault(process::Fault plain, const trace::Json& fault_reply,
                             const toolchain::CppProgram& program, const trace::Source& source);

} // namespace tracecmp::subjects
