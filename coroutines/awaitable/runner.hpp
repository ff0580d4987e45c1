#pragma once

#include <cstdint>

#include "coroutines/awaitable/frame_pool.hpp"
#include "coroutines/awaitable/task.hpp"

namespace tracecmp::awaitable {

enum class Frames : std::uint8_t { from_heap, pooled };

/// The scheduler for Tasks, and the source of their frames. It must outlive its Behaviours, and
/// any Task that was made for one of them.
class Runner : public Scheduler {
public:
    explicit Runner(Frames frames = Frames::from_heap);
    ~Runner();

    /// Null if frames come from the heap.
    FramePool* frame_pool() { return frames_ == Frames::pooled ? &pool_ : nullptr; }

private:
    Frames frames_;
    FramePool pool_;
};

} // namespace tracecmp::awaitable
