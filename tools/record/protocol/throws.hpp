// Where each exception was thrown. By the time that unhandled_exception is called, the calls that
// led to the throw have been unwound, so they are noted as it is thrown.
#pragma once

#include <string>
#include <vector>

#include "tools/inspect/memory.hpp"

namespace tracecmp::protocol {

/// Their return addresses, innermost first. Call it inside a catch block.
const std::vector<inspect::Address>& calls_that_threw();

/// "runtime_error: no more input". Call it inside a catch block.
std::string current_exception_text();

} // namespace tracecmp::protocol
