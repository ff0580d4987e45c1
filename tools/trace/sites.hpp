// A run's allocations, added up by the line that made them.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "tools/trace/frame.hpp"
#include "tools/trace/tally.hpp"

namespace tracecmp::trace {

/// How much was allocated, and in how many frames.
struct Occurrences {
    Tally total;
    /// After frame 1.
    Tally while_running;
    int frames = 0;
    int first_frame = 0;
    int last_frame = 0;

    void add(int frame, Tally tally);
    [[nodiscard]] bool recurs() const { return frames > 1; }
};

/// The objects of one type that a line made for one use. The strings are as in Allocation.
struct SiteObjects : Occurrences {
    /// A string is "string", whatever its length. If the type is not known, this is the cause.
    std::string type;
    std::string kind;
    std::string use;
    bool is_modelled = false;
    /// Of a WaitForSeconds: the first duration that was yielded, and whether a later one differed.
    std::optional<float> seconds;
    bool seconds_vary = false;
};

struct Site : Occurrences {
    /// Only Mono reports an object's line. Of any other, all that is known is the step that made
    /// it. Then the path is empty, the line is where that step suspended, and the method is the
    /// step's coroutine or the callback.
    std::string path;
    int line = 0;
    std::string method;
    /// In the order in which they first appeared.
    std::vector<SiteObjects> objects;
};

/// The calls that one line of a script made, while running, of a member that allocates in Unity.
/// The stand-in does not make those objects, so neither their number nor their size is known.
struct AllocatingCalls {
    /// Such as "Debug.Log".
    std::string member;
    std::int64_t count = 0;
    /// Empty, with the line 0, if the line is not known.
    std::string path;
    int line = 0;
    std::string method;
};

std::int64_t count_of(std::span<const AllocatingCalls> calls);

class Sites {
public:
    void add(const Frame& frame);

    /// By their bytes while running, and then by all their bytes.
    [[nodiscard]] std::vector<const Site*> worst_first() const;

private:
    std::map<std::tuple<std::string, int, std::string>, Site> sites_;
};

} // namespace tracecmp::trace
