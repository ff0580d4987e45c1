// What must be known about a C++ file before it can be compiled: whether it is an effect, a program
// or a pasted snippet. It is read from the file's tokens.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/toolchain/cpp_flags.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::subjects {

struct CppOutline {
    enum class Kind : std::uint8_t {
        effect,  ///< It has a TRACECMP_EFFECT, or one of the user's headers has.
        script,  ///< It has a TRACECMP_SCRIPT.
        program, ///< It has a main.
        snippet, ///< It has one function that could be the effect, and includes nothing of ours.
        other,   ///< It may be a part of a program, or get its main from a header.
    };
    Kind kind = Kind::effect;

    // Of a snippet:
    std::string function;
    /// Those that follow `self`, as in "count" or "count = 3".
    std::vector<std::string> parameters;
    /// Whose names it uses: "lowered", "generator" or "awaitable".
    std::string library;
};

CppOutline cpp_outline_of(const trace::Source& source, const toolchain::CppFlags& flags = {});

} // namespace tracecmp::subjects
