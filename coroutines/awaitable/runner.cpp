#include "coroutines/awaitable/runner.hpp"

template class tracecmp::engine::Scheduler<tracecmp::awaitable::Task>;
