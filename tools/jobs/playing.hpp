#pragma once

#include <cstdint>

namespace tracecmp::jobs {

/// What a command does with its operands, and so what a player shows in its place.
enum class Playing : std::uint8_t {
    comparison, ///< All of them side by side.
    pages,      ///< As a report has them.
    sources,    ///< As a comparison, but the command needs no run.
    lowering,   ///< The coroutines beside their generated code. This needs no run either.
};

} // namespace tracecmp::jobs
