#include "coroutines/awaitable/runner.hpp"

namespace tracecmp::awaitable {

Runner::Runner(Frames frames) : frames_{frames} {}

// The base class would do this too late, when the pool has gone.
Runner::~Runner() { stop_leftovers(); }

} // namespace tracecmp::awaitable

template class tracecmp::engine::Scheduler<tracecmp::awaitable::Task>;
