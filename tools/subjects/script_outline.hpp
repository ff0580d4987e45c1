// What must be known about a C# file before it can be given to a compiler: which compiler, and
// together with which other files. It is read from the file's tokens.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace tracecmp::subjects {

struct ScriptOutline {
    /// Whether it names UnityEngine or TMPro.
    bool uses_unity = false;
    /// Its using directives, one to a line.
    std::string usings;
    /// The outermost types that no other file can declare too, with their namespaces. So those that
    /// are partial, or inside an #if, are left out.
    std::set<std::string> types;
};

/// Throws Trouble if the file cannot be read as text.
ScriptOutline outline_of(const std::filesystem::path& file);

} // namespace tracecmp::subjects
