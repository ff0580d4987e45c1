// The flags that the author of a C++ file builds it with: those that were typed, and those that a
// compilation database has for it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tracecmp::toolchain {

using Words = std::vector<std::string>;
Words operator+(Words first, const Words& second);

struct CppFlags {
    using Folders = std::vector<std::filesystem::path>;

    /// Those of -iquote, -I and -isystem, which are searched in that order. They are absolute.
    Folders quote_folders;
    Folders include_folders;
    Folders system_folders;
    /// As in "c++20". Empty if the user has chosen none.
    std::string standard;
    /// Any others for the compiler, such as "-DSTEPS=2".
    Words others;
    /// Each is the name of a library, or the path of its file.
    Words libraries;
    /// A compile_commands.json, or the folder that has it.
    std::optional<std::filesystem::path> database;

    /// With the database's flags for that file. Those that were typed take precedence. Throws
    /// Trouble if the database cannot be read, or does not have the file.
    [[nodiscard]] CppFlags for_file(const std::filesystem::path& file) const;

    /// All but the standard and the libraries, as a compiler takes them.
    [[nodiscard]] Words for_compiler() const;
    /// Throws Trouble for the path of a library that is not there.
    [[nodiscard]] Words for_linker() const;
    /// The libraries that are given by their paths.
    [[nodiscard]] std::vector<std::filesystem::path> library_files() const;
};

/// The compile_commands.json that `database` is or holds.
std::filesystem::path database_file(const std::filesystem::path& database);

} // namespace tracecmp::toolchain
