// What is known only once a run is over. A run is of an effect, a script or a program, and each
// kind has facts of its own.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "tools/trace/aspect.hpp"
#include "tools/trace/async_rule.hpp"
#include "tools/trace/layout.hpp"
#include "tools/trace/sites.hpp"
#include "tools/trace/source.hpp"
#include "tools/trace/tally.hpp"

namespace tracecmp::trace {

/// The fate of the effect's first coroutine.
enum class Outcome : std::uint8_t {
    finished,
    frame_limit,
    stopped,
    threw,
    abandoned, ///< It can never resume.
    crashed,
    timed_out,
    not_modelled, ///< It reached something that the model of Unity lacks, such as a package.
};

/// Something that the user should know about how a run was set up, or how it went.
struct Notice {
    std::string text;
    /// A script may have dozens. Those that matter less are only counted, except in JSON.
    bool is_minor = false;
};

/// Something that an effect has or does, and that its frames do not show.
struct LeftOut {
    /// A sentence without its full stop.
    std::string text;
    /// To ignore this aspect is to accept the gap.
    std::optional<Aspect> aspect;
};

/// A misuse of a coroutine that a run has shown.
struct Mistake {
    enum class Kind : std::uint8_t {
        dangling,
        lock,
        never_resumed,
        never_destroyed,
        bad_resume,
        use_after_free,
        use_after_destroy,
        deadlock,
        unobserved
    };

    /// A saved trace may not say.
    std::optional<Kind> kind;
    int line = 0;
    /// Empty for the file that the user named.
    std::string file;
    /// Whole sentences.
    std::string text;
};

/// A frame that Clang placed inside its caller's, so that it is not allocated.
struct Elision {
    std::string coroutine;
    std::string caller;
    std::size_t bytes = 0;

    bool operator==(const Elision&) const = default;
};

/// A suspension point or a statement that a run never came to.
struct Unreached {
    std::string path;
    int line = 0;
    /// Tells those of one line apart.
    int column = 0;
    /// If not, it is a suspension point.
    bool is_statement = false;

    auto operator<=>(const Unreached&) const = default;
};

/// What became of the memory of C++ code, beyond what its frames show.
struct CppMemory {
    /// What it still held at its end, which for an effect is after its engine was torn down.
    Tally leaked;
    std::vector<Elision> elisions;
};

/// C++ on one of our schedulers: a variant from the catalog, a user's file, or the port of a
/// script. A trace from another engine is read as one too.
struct EffectRun : CppMemory {};

/// The first frame in which a rule made a difference to a run.
struct RuleMet {
    AsyncRule rule = AsyncRule::outlives;
    int frame = 0;
};

/// C# on the stand-in for Unity.
struct ScriptRun {
    /// Whether it ran on Mono, and so has each object with its line.
    bool lists_objects = false;
    /// Why it ran on .NET, if Mono would have been the default.
    std::string fallback;
    /// Why the game would allocate more than the run shows, such as code that was left out.
    std::string unmeasured;
    /// These are in none of the figures for its allocations.
    std::vector<AllocatingCalls> allocating_calls;
    /// A saved trace may not say whether there were any.
    bool records_allocating_calls = false;
    /// If it has a port beside it: the host's directions for that, as JSON.
    std::string handover;
    std::vector<Mistake> mistakes;
    /// They are not saved with a trace.
    std::vector<RuleMet> rules_met;
    /// Whether it came to a `yield return` or an `await`, and so ran a state machine that Roslyn
    /// made, if only inside a hand-written one. That is not saved either.
    bool reached_suspension = false;
};

/// C++ or C# with a main of its own, and so with no scene and no scheduler of ours.
struct ProgramRun : CppMemory {
    /// Empty unless it came to its end.
    std::optional<int> exit_status;
    /// Whether it is C# that ran on Mono, which counts objects as well as bytes.
    bool counts_objects = false;
    /// The lines that it printed after the frame limit had ended its story.
    std::vector<std::string> later_output;
    /// Whole sentences about how it ran.
    std::vector<std::string> remarks;
    std::vector<Mistake> mistakes;
    /// Why it was not checked for dangling references, if it is C++ and was not. It is not saved.
    std::string why_dangling_is_unchecked;
    /// The other files in which it had events. Each path is the name that those give it. They are
    /// not saved with a trace.
    std::vector<Source> other_sources;
};

using RunKind = std::variant<EffectRun, ScriptRun, ProgramRun>;

struct Ending {
    RunKind kind;
    Outcome outcome = Outcome::finished;
    /// Why it failed, if it did.
    std::string cause;
    /// The compiler and its flags. Allocation figures hold for these alone.
    std::string built_with;
    std::vector<Notice> notices;
    /// Whether its story has the events of library coroutines in full.
    bool unfolds_libraries = false;
    /// Of each kind of coroutine that ran, if the scenario asked to inspect.
    std::vector<Layout> layouts;
    std::vector<LeftOut> left_out;
    /// In the order of the source. Empty if the run cannot tell, and then the lines of its steps
    /// are gone by.
    std::optional<std::vector<Unreached>> not_reached;

    /// Null if the run is of another kind.
    template <class Kind> [[nodiscard]] const Kind* as() const { return std::get_if<Kind>(&kind); }
    [[nodiscard]] bool is_program() const { return as<ProgramRun>() != nullptr; }
    /// What text for people calls one of its Frames. A program has no game loop, and so no frames.
    [[nodiscard]] std::string_view frame_word() const { return is_program() ? "turn" : "frame"; }
    /// A script has none to report.
    [[nodiscard]] CppMemory cpp_memory() const {
        if (const auto* effect = as<EffectRun>()) return static_cast<const CppMemory&>(*effect);
        if (const auto* program = as<ProgramRun>()) return static_cast<const CppMemory&>(*program);
        return {};
    }
    [[nodiscard]] std::span<const Mistake> mistakes() const {
        if (const auto* script = as<ScriptRun>()) return script->mistakes;
        if (const auto* program = as<ProgramRun>()) return program->mistakes;
        return {};
    }
    /// Only a script makes any.
    [[nodiscard]] std::span<const AllocatingCalls> allocating_calls() const {
        if (const auto* script = as<ScriptRun>()) return script->allocating_calls;
        return {};
    }
    [[nodiscard]] bool records_allocating_calls() const {
        const auto* script = as<ScriptRun>();
        return script != nullptr && script->records_allocating_calls;
    }
    /// The texts of the notices that are not minor.
    [[nodiscard]] std::vector<std::string> main_notices() const;
};

} // namespace tracecmp::trace
