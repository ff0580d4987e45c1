// A co_await after which a C++ coroutine went straight on, as its events show. That is no mistake
// in itself: an awaiter may have nothing to wait for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/trace/frame.hpp"

namespace tracecmp::subjects {

struct SkippedWait {
    enum class Way : std::uint8_t {
        is_ready,  ///< await_ready returned true.
        declines,  ///< await_suspend returned false.
        transfers, ///< await_suspend returned the handle that it was given.
        resumes,   ///< await_suspend called resume() on that handle.
    };

    int frame = 0;
    Way way = Way::resumes;
    /// The call of the awaiter that decided it.
    trace::Event call;

    /// What the awaiter did, as a sentence without its full stop.
    [[nodiscard]] std::string description() const;
    /// A sentence that says what an awaiter does in order to wait.
    [[nodiscard]] std::string advice() const;
};

/// In the order in which they happened. The initial and final suspensions are left out, since no
/// co_await in the source stands for them.
std::vector<SkippedWait> skipped_waits_in(const std::vector<trace::Frame>& frames);

} // namespace tracecmp::subjects
