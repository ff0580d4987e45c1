#pragma once

#include "tools/toolchain/diagnostics.hpp"

namespace tracecmp::subjects {

/// A C++ file compiles, but it has neither a main nor one sound TRACECMP_EFFECT.
class NothingToStart : public toolchain::CompileError {
public:
    using CompileError::CompileError;
};

} // namespace tracecmp::subjects
