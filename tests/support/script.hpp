// For tests that write a script of a few lines.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"

namespace tracecmp::testing {

/// A MonoBehaviour named Script with these members, which begin in line 2.
inline std::string script(const std::string& members) {
    return "using System; using System.Collections; using System.Collections.Generic; "
           "using System.Linq; using UnityEngine;\npublic class Script : MonoBehaviour { " +
           members + " }";
}

/// Every line of the log of a run's first variant, as "frame: text".
inline Words log_of(const Ran& ran) {
    Words log;
    for (const auto document = ran.json(); const auto& frame : document["variants"][0]["frames"]) {
        for (const auto& entry : frame["log"])
            log.push_back(frame["frame"].dump() + ": " + entry["text"].get<std::string>());
    }
    return log;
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
