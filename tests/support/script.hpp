// For tests that write a script of a few lines.
#pragma once

#include <string>

#include "tests/support/folder.hpp"

namespace tracecmp::testing {

/// A MonoBehaviour named Script with these members, which begin in line 2.
inline std::string script(const std::string& members) {
    return "using System; using System.Collections; using System.Collections.Generic; "
           "using System.Linq; using UnityEngine;\npublic class Script : MonoBehaviour { " +
           members + " }";
}

/// Runs `text` as Script.cs. It prints JSON, unless one of the flags asks for the table.
inline Ran run_script(const std::string& text, Words flags = {}) {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", text);
    flags.insert(flags.begin(), {"Script.cs", "--format", "json"});
    return folder.tracecmp(flags);
}

} // namespace tracecmp::testing
