#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <variant>

#include "tools/trace/scenario.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::trace {

/// An effect or a script, running. Its frames are pulled one at a time, so that variants can be
/// compared in lockstep without keeping them.
class Run {
public:
    virtual ~Run() = default;

    /// Empty after the first frame in which nothing is running, or after the frame limit.
    virtual std::optional<Frame> next_frame() = 0;
    /// Call once, after the last frame.
    virtual Ending finish() = 0;
};

/// A user's code may run away, so there is a limit to how much of its trace is kept.
enum class Origin : std::uint8_t { ours, user };

/// Anything that can be compared: a variant from the catalog, the C# original, a user's file.
struct Subject : Identity {
    /// An effect or a script is stepped a frame at a time.
    using Stepped = std::function<std::unique_ptr<Run>(const Scenario&)>;
    /// A program keeps its own time, so it is run whole. Its trace has no totals yet.
    using Whole = std::function<Trace(const Scenario&)>;

    std::variant<Stepped, Whole> start;
    Origin origin = Origin::ours;
    /// What is known without a run, such as the files that were taken from a project. The notices
    /// of each run begin with these.
    std::vector<std::string> first_notices;

    /// Of an effect or a script.
    [[nodiscard]] const Stepped& stepped() const { return std::get<Stepped>(start); }
};

} // namespace tracecmp::trace
