// What comes before a user's script is compiled, whether to be run or to be lowered: its copy in
// the cache, and the choice between the two compilers.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tools/csharp/host.hpp"
#include "tools/project/project.hpp"
#include "tools/subjects/script_subject.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::subjects {

/// The kind of the cache's folders that are made from scripts. Each save adds some.
inline constexpr std::string_view script_cache = "scripts";
void prune_script_cache();

/// All that a compilation reads.
struct ScriptSources {
    ScriptSources(std::vector<std::filesystem::path> named, const ScriptOptions& options);

    std::vector<std::filesystem::path> files;
    /// The host gets copies of those, so it compiles the very bytes that were hashed, and under
    /// names that JSON can carry. Roslyn decodes them.
    std::vector<std::string> copies;
    /// Their project, or null.
    const project::Project* around;
    /// What the host is told about that project. Null if there is none.
    trace::Json about_project;
    /// What the host is told about packages. Null if there are none, at hand or absent.
    trace::Json about_packages;
    /// The text of the first file, if its copy has been given a class. Users are shown this.
    std::optional<std::string> pasted;

    [[nodiscard]] trace::Json request(csharp::Runtime runtime, csharp::Optimize optimize) const;
    /// The path that the user knows a file by, given the one that the host has for it.
    [[nodiscard]] std::string original_of(const std::string& compiled) const;
    /// Roslyn's errors and warnings, from the host's replies as one object.
    [[nodiscard]] std::vector<Diagnostic> diagnostics_in(const trace::Json& replies) const;
};

/// The runtime that was asked for. Otherwise Unity's for a script that uses Unity or is in a
/// project, unless it is too new for that. Throws TroubleInCode if the chosen compiler refuses the
/// script. `attempt` compiles it, and gives the host's replies as one object.
csharp::RuntimeChoice runtime_for(const ScriptSources& sources,
                                  std::optional<csharp::Runtime> asked,
                                  const std::function<trace::Json(csharp::Runtime)>& attempt);

} // namespace tracecmp::subjects
