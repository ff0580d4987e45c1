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

/// What an assembly is compiled for. The last two have hooks in their iterators' classes.
enum class Output : std::uint8_t { script, program, iterators };

struct CompiledScript {
    csharp::RuntimeChoice choice;
    std::filesystem::path assembly;
    /// The first file, as it is shown.
    trace::Source source;
    /// What Roslyn was given for each file.
    std::vector<std::string> copies;
};

/// Compiles the files, or finds them in the cache. Throws Trouble as script_subject() does.
CompiledScript compile_script(const std::vector<std::filesystem::path>& files,
                              const ScriptOptions& options, Output output);

/// The first file is the script, and the others are classes that it needs. They are compiled now,
/// or found in the cache. Throws Trouble if one cannot be read, or the coroutine does not compile.
trace::Subject script_subject(const std::vector<std::filesystem::path>& files,
                              const ScriptOptions& options = {});

} // namespace tracecmp::subjects
