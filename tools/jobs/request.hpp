// What a job is asked to do. A front fills in a request once, and no job changes it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/csharp/host.hpp"
#include "tools/jobs/restriction.hpp"
#include "tools/project/project.hpp"
#include "tools/subjects/cpp_subject.hpp"
#include "tools/subjects/lockstep.hpp"

namespace tracecmp::jobs {

using Names = std::vector<std::string>;

/// An effect of the catalog, or a .cs, .cpp or .json file.
enum class Kind : std::uint8_t { effect, csharp, cpp, trace };

struct Operand {
    Kind kind = Kind::effect;
    std::string name;
};

/// What a run has if neither the user nor a saved trace says otherwise.
inline trace::Scenario usual_scenario() {
    return {.wait_limit = trace::Scenario::usual_wait_limit};
}

/// The parts of a scenario that the user has chosen.
struct ScenarioChanges {
    std::optional<int> frame_limit;
    std::vector<float> dt;
    std::optional<float> time_scale;
    std::optional<int> stop_at;
    std::optional<std::uint64_t> seed;
    /// The values are text, because only the operand knows their types.
    std::map<std::string, std::string> parameters;
    std::map<std::string, std::vector<int>> presses;
    std::vector<trace::Scenario::Call> calls;
    bool follows_update = false;
    bool unfolds_libraries = false;

    [[nodiscard]] trace::Scenario applied_to(trace::Scenario scenario) const;
};

/// One way to compile C++, which gets a column of its own.
struct Build {
    /// "clang -O2". Empty if the user has chosen neither a compiler nor a level.
    std::string label;
    subjects::CppOptions options;

    [[nodiscard]] std::string name_for(const std::string& subject) const {
        return label.empty() ? subject : subject + ' ' + label;
    }
};

struct BuildChoices {
    std::vector<toolchain::Compiler> compilers;
    std::vector<int> levels;
    bool sanitize = false;
    bool pooled = false;
    bool protocol = false;
    toolchain::CppFlags flags;

    [[nodiscard]] bool are_labelled() const { return !compilers.empty() || !levels.empty(); }
    /// One for each combination of a compiler and a level, and at least one.
    [[nodiscard]] std::vector<Build> all() const;
};

/// What every request has: the operands, and how to compile and start the C# among them.
struct Request {
    std::vector<Operand> operands;
    /// Further versions of the script, whose classes may have other names.
    Names versions;
    std::vector<Restriction> restrictions;

    ScenarioChanges scenario;
    csharp::Options csharp;
    std::optional<std::string> coroutine;
    bool uses_project = true;
    /// Without it, the project is the one that a script lies in.
    std::optional<std::filesystem::path> project;
    /// The folders of --package.
    std::vector<std::filesystem::path> packages;
    /// FILE[:OBJECT]. Only the project can say where the file's name ends.
    std::optional<std::string> values_from;
    project::NoteInput note_input = project::ignore_input;
    /// Gets what the compiler has said of each file that it has accepted, even if the job then
    /// fails.
    std::function<void(const std::vector<Diagnostic>&)> note_diagnostics = [](const auto&) {};

    [[nodiscard]] Names named(Kind kind) const;
    [[nodiscard]] bool has(Kind kind) const { return !named(kind).empty(); }
    /// The operands that are files, and then the versions.
    [[nodiscard]] Names files() const;
    /// The name of one of those files, or if two of them share it, the path as typed.
    [[nodiscard]] std::string title_of(const std::string& file) const;
    /// Whether one of the .cpp files is the port of a script, and so has a TRACECMP_SCRIPT.
    [[nodiscard]] bool has_port_file() const;
};

/// For the jobs that run the operands side by side.
struct RunRequest : Request {
    Names variants;
    bool adds_original = false;
    BuildChoices builds;
    trace::Criteria criteria;
    trace::Budget budget;
    /// Where the ports that are made of a script are said to lie.
    std::filesystem::path port_folder;
    /// For a report: whether each operand gets a page of its own, and is compared with no other.
    bool runs_each_alone = false;

    /// The variants that were named, or else `usual`. The C# original is added if it was asked for.
    [[nodiscard]] Names variants_or(Names usual) const;
    /// Whether the variants are those of a script, because no effect of the catalog is named.
    [[nodiscard]] bool translates() const;
    [[nodiscard]] bool runs_csharp() const;
    /// Throws Trouble for a file that is missing, too large or named twice, and for a flag that
    /// none of the operands has a use for. A job calls this itself.
    void validate() const;
};

/// The operands are one effect, or a .cs or a .cpp file and any others that it needs.
struct LowerRequest : RunRequest {
    /// In place of validate().
    void validate_for_lowering() const;
};

struct CompareRequest : RunRequest {
    subjects::Keep keep = subjects::Keep::every_frame;
    /// Whether to record the fields and layouts of C++ frames.
    bool inspect = false;
};

/// With none of its views, it asks for the sources.
struct ShowRequest : RunRequest {
    bool machines = false;
    bool layouts = false;
    bool gcc_dumps = false;
};

} // namespace tracecmp::jobs
