// A user's Unity script, as something that can be compared. docs/unity-scripts.md says how it is
// run; the C# host does that.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/csharp/host.hpp"
#include "tools/trace/run.hpp"

namespace tracecmp::subjects {

struct ScriptOptions : csharp::Options {
    std::optional<std::string> coroutine;
    /// Whether the run goes on after the last coroutine, for as long as the script has an Update.
    bool follows_update = false;
};

/// The first file is the script, and the others are classes that it needs. They are compiled now,
/// or found in the cache. Throws Trouble if one cannot be read, or the coroutine does not compile.
trace::Subject script_subject(const std::vector<std::filesystem::path>& files,
                              const ScriptOptions& options = {});

} // namespace tracecmp::subjects
