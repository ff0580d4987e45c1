// Turns a user's C++ files into a program. Each is compiled and cached alone, so a save compiles
// only the files that it has changed.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/toolchain/diagnostics.hpp"
#include "tools/toolchain/recipe.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::toolchain {

struct CppProgram {
    std::filesystem::path executable;
    Recipe recipe;
    /// What the compiler was told that the file is called.
    std::string file_name;
    /// About any of the user's files.
    std::vector<Diagnostic> warnings;
    std::vector<trace::Elision> elisions;

    // The rest tells the watcher about the program's files.
    /// These are canonical. See own_files.hpp.
    std::filesystem::path main_file;
    std::set<std::filesystem::path> own_files;
    /// A library's header is known by its path from one of these.
    std::set<std::filesystem::path> header_folders;
    /// See preprocessed.hpp.
    std::map<std::string, std::string> coroutine_texts;
};

/// Throws CompileError for a fault in the file, and plain Trouble for one in the machine.
CppProgram compile_cpp(const trace::Source& source, const Recipe& recipe);

/// Throws the CompileError that compile_cpp() would for a fault in the file or in one of its parts.
void check_compiles(const trace::Source& source, const Recipe& recipe);

/// What GCC makes of the file's coroutines, as -fdump-lang-coro writes it. Empty if this GCC has no
/// such flag.
std::optional<std::string> coroutine_dump(const trace::Source& source, const Recipe& recipe);

/// The headers that the file includes, apart from the system's. For one that cannot be found, these
/// are the places in which it could be saved. It works for a file that does not compile.
std::vector<std::filesystem::path> headers_of(const trace::Source& source, const CppFlags& flags);

/// Whether the file has a main once it is preprocessed.
bool gets_main(const trace::Source& source, const CppFlags& flags);

/// What an editor needs to read such a file, one flag an item, as in clangd's compile_flags.txt.
std::vector<std::string> editor_flags();

} // namespace tracecmp::toolchain
