// A run's events and its printed text, as one list from top to bottom. The table prints it, and the
// stepper and the report show the same rows.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/trace/trace.hpp"

namespace tracecmp::views {

struct StoryRow {
    enum class Kind : std::uint8_t {
        event,
        values, ///< What the coroutine holds after the event above.
        printed,
        error, ///< Printed to the standard error stream.
        fold,  ///< Stands for events that are left out.
    };
    Kind kind = Kind::event;
    int frame = 0;
    /// Not yet printable().
    std::string text;
    /// Of an event, and of its values. It points into the trace.
    const trace::Event* event = nullptr;
    /// Of an event: "fibonacci #1".
    std::string who;
    int depth = 0;
};

enum class Laps : std::uint8_t { folded, all };

/// Printed text is never left out.
std::vector<StoryRow> story_rows(const trace::Trace& trace, Laps laps);

} // namespace tracecmp::views
