// Looks inside the coroutines of one run. It finds each one's frame or machine among the blocks
// that the allocation meter knows, and tools/inspect does the reading.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "tools/inspect/memory.hpp"
#include "tools/record/allocation_meter.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::inspect {
class LiveFrame;
}

namespace tracecmp::record {

/// What a routine's address() is.
enum class Body : std::uint8_t {
    frame,     ///< A coroutine's frame or an address in it; null for a generator that has ended.
    machine,   ///< A lowered::IEnumerator.
    unrelated, ///< Nothing of use. If the run has a frame, it is the oldest one.
};

/// Call it under the engine's allocation label.
class Inspector {
public:
    /// Unless `thorough`, it only names the coroutines that end without ever saying who they are.
    /// `meter` must outlive it.
    Inspector(const AllocationMeter& meter, Body body, bool thorough);

    void before_first_step();
    void after_step(trace::Step& step, const void* body);
    void coroutine_ended(int id);

    /// Adds the layouts, and a notice if a frame could not be read.
    void report_into(trace::Ending& ending);

private:
    [[nodiscard]] std::optional<inspect::Address> find_frame(const void* body) const;
    void read_frame(trace::Step& step, const void* body);
    void keep_layout(const inspect::LiveFrame& frame, const std::string& name);
    void read_machine(const trace::Step& step, const void* body);

    const AllocationMeter* meter_;
    inspect::Memory memory_;
    Body body_;
    bool thorough_;

    /// By the id of each coroutine that is alive.
    std::map<int, inspect::Address> frames_;
    /// Frames that a pool will hand out again, with what their last coroutine left in them.
    std::set<inspect::Address> used_;
    std::vector<trace::Layout> layouts_;
    /// The frame types and machine classes that `layouts_` has.
    std::set<const void*> laid_out_;
    bool lacks_debug_information_ = false;
};

} // namespace tracecmp::record
