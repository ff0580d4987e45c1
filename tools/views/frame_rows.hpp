// What the frame table says about each frame, before any thought of width.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/views/grid.hpp"

namespace tracecmp::views {

/// One variant's part of one line.
struct StepCells {
    Cell place; ///< A machine's state, or "[n]" for the nth suspension point.
    Cell waits;
    Cell fields;
    Cell allocated;
    /// What `waits` stands for, if that is a suspended step.
    std::optional<trace::WaitKind> wait;

    bool operator==(const StepCells&) const = default;
};

/// The nth step of the frame, or a callback that has allocated, in every variant.
struct StepLine {
    std::string coroutine;
    std::vector<StepCells> variants;

    bool operator==(const StepLine&) const = default;
};

/// A frame, or a run of frames that would all read the same.
struct FrameRows {
    int first = 0;
    int last = 0;
    std::string scene;
    /// None if nothing resumed or allocated.
    std::vector<StepLine> lines;
    /// Stops, log lines and differences.
    std::vector<Cell> notes;
};

struct FrameStory {
    std::vector<FrameRows> frames;
    bool several_coroutines = false;
    /// Per variant, the fields that its cells show. Of a lone field a cell has just the value. Of
    /// several it names those that changed.
    std::vector<std::set<std::string>> field_names;
};

FrameStory tell_frames(const trace::Comparison& comparison);

// starting_scene.cpp

/// The scene before frame 1, as far as `--set target.position=3,0,0` and its kin tell. No trace
/// records it, and without it a table would show the setting up as the effect's first change.
trace::Scene starting_scene(const trace::Scenario& scenario);

} // namespace tracecmp::views
