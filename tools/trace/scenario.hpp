#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/trace/async_rule.hpp"

namespace tracecmp::trace {

/// All that a run depends on. The same scenario always gives the same trace.
struct Scenario {
    static constexpr int most_frames = 1'000'000;
    /// Unity's editor allows no more. It also bounds the fixed steps in a frame.
    static constexpr float largest_time_scale = 100.0f;

    static constexpr int usual_wait_limit = 10'000;

    int frame_limit = 300;
    /// Up to this frame, a run goes on past the frame limit while a coroutine is in a timed wait at
    /// a point that none has come back from. 0 if the user has chosen the frame limit.
    int wait_limit = 0;
    /// Real seconds per frame. The list repeats, and is never empty.
    std::vector<float> dt{1.0f / 60.0f};
    float time_scale = 1.0f;
    /// The frame in whose Update the effect's first coroutine is stopped.
    std::optional<int> stop_at;
    std::uint64_t seed = 1;
    /// Parameters by name, as they were typed.
    std::map<std::string, std::string> parameters;
    /// By the name of a key, the frames in which it is down. Only a script or its port has input.
    std::map<std::string, std::vector<int>> presses;
    /// Whether to decode live C++ frames and record layouts. It changes nothing that is compared.
    bool inspect = false;
    /// Whether the coroutines of C++ libraries are shown in full. It is not saved with a trace.
    bool unfolds_libraries = false;
    /// Whether a port leaves out a stopped coroutine's finally blocks, as Unity does. No flag sets
    /// it, and no trace records it: it is for finding the cause of a divergence.
    bool skips_finally_on_stop = false;
    /// A rule that C# runs without. It has the same purpose, and no trace records it either.
    std::optional<AsyncRule> waived_rule;

    /// Whether a program runs on after the frame limit, which then only ends its story. compare()
    /// sets it where there is another to compare with, and no trace records it.
    bool finishes_programs = false;

    struct Call {
        std::string method;
        int frame = 1;
    };
    /// Of the methods of a script or its port, in the order given.
    std::vector<Call> calls;
    /// Whether a script's run goes on after its last coroutine, for as long as it has an Update.
    bool follows_update = false;

    struct SavedValues {
        /// A prefab or a scene and the object in it, as --from takes them. Empty if there is none.
        std::string place;
        /// Those of the parameters that were read there, and not typed.
        std::set<std::string> names;
    };
    SavedValues from;

    /// A typed value wins over the saved values of that name and of its parts, whichever comes
    /// first.
    void set_typed(const std::string& name, std::string text);
    void set_saved(std::string place, const std::map<std::string, std::string>& values);

    /// No run goes past this frame.
    [[nodiscard]] int last_frame() const { return std::max(frame_limit, wait_limit); }
    [[nodiscard]] float dt_of(int frame) const {
        return dt[static_cast<std::size_t>(frame - 1) % dt.size()];
    }
};

} // namespace tracecmp::trace
