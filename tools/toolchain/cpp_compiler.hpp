// Turns a user's C++ file into a program. The kit's headers are precompiled once, and a program is
// cached by the text that the preprocessor makes of the file.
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
};

/// Throws CompileError for a fault in the file, and plain Trouble for one in the machine.
CppProgram compile_cpp(const trace::Source& source, Sanitize sanitize);

/// The headers that the file includes, apart from the system's. For one that cannot be found, these
/// are the places in which it could be saved. It works for a file that does not compile.
std::vector<std::filesystem::path> headers_of(const trace::Source& source);

/// What an editor needs to read such a file, one flag an item, as in clangd's compile_flags.txt.
std::vector<std::string> editor_flags();

} // namespace tracecmp::toolchain
