// Where a Task's frame comes from. If a promise type has an operator new, the compiler uses it for
// the frame, and first tries to pass it the coroutine's own arguments.
#pragma once

#include <cstddef>

#include "coroutines/engine/behaviour.hpp"

namespace tracecmp::awaitable {

class Runner;
class Task;

struct FrameAllocation {
    using Behaviour = engine::BasicBehaviour<Runner, Task>;

    /// An effect's first argument is its Behaviour, which leads to the runner's pool, if it has
    /// one.
    [[gnu::always_inline]] static void* operator new(std::size_t bytes, Behaviour& self,
                                                     const auto&... /*other_arguments*/) {
        return allocate_for(self, bytes);
    }
    /// Any other coroutine uses the heap.
    static void* operator new(std::size_t bytes);
    static void operator delete(void* frame, std::size_t bytes);

private:
    static void* allocate_for(Behaviour& self, std::size_t bytes);
};

} // namespace tracecmp::awaitable
