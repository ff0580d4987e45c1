// A user's Unity script, as something that can be compared. docs/reference/scripts.md says how it
// is run; the C# host does that.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/csharp/host.hpp"
#include "tools/project/project.hpp"
#include "tools/subjects/subject.hpp"

namespace tracecmp::project {
struct Packages;
} // namespace tracecmp::project

namespace tracecmp::subjects {

struct ScriptOptions : csharp::Options {
    std::optional<std::string> coroutine;
    /// Where its other classes are looked for. May be null.
    std::shared_ptr<const project::Project> project;
    /// The packages that it may use. May be null.
    std::shared_ptr<const project::Packages> packages;
    /// Whether the run goes on after the last coroutine, for as long as the script has an Update.
    bool follows_update = false;
    /// About its saved values. They join the subject's `first_notices`.
    std::vector<std::string> notices;
    /// Whether each run ends with the directions that a port needs.
    bool hands_over = false;
    /// Whether code that is nested too deeply to translate is refused before it is compiled.
    bool checks_nesting = false;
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
    /// The host's, as one object.
    std::shared_ptr<const trace::Json> replies;
    std::vector<Diagnostic> diagnostics;
};

/// Compiles the files, or finds them in the cache. Throws Trouble as script_subject() does.
CompiledScript compile_script(const std::vector<std::filesystem::path>& files,
                              const ScriptOptions& options, Output output);

struct ScriptSubject : Subject {
    csharp::Runtime runtime = csharp::Runtime::unity;
};

/// The first file is the script, and the others are classes that it needs. They are compiled now,
/// or found in the cache. Throws Trouble if one cannot be read, or the coroutine does not compile.
ScriptSubject script_subject(const std::vector<std::filesystem::path>& files,
                             const ScriptOptions& options = {});

} // namespace tracecmp::subjects
