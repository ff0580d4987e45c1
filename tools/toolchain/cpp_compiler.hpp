// Turns a user's C++ file into a program. The kit's headers are precompiled once, and a program is
// cached by the content of the file and of the headers that it includes from beside it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/toolchain/diagnostics.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::toolchain {

enum class Sanitize : std::uint8_t { off, on };

struct CppProgram {
    std::filesystem::path executable;
    /// The flags that allocation figures depend on: "-O2".
    std::string level;
    std::vector<Diagnostic> warnings;
    /// The user's own headers.
    std::vector<std::filesystem::path> includes;
};

/// Throws CompileError for a fault in the file, and plain Trouble for one in the machine.
CppProgram compile_cpp(const trace::Source& source, Sanitize sanitize);

/// What an editor needs to read such a file, one flag an item, as in clangd's compile_flags.txt.
std::vector<std::string> editor_flags();

} // namespace tracecmp::toolchain
