// A script reaches Time, Random and Debug through statics, while the engine keeps them in a World.
// Whoever runs a script says here which world those statics mean. Each thread has its own.
#pragma once

#include <stdexcept>

#include "coroutines/engine/world.hpp"

namespace tracecmp::unity {

/// Null while this thread has none.
inline constinit thread_local engine::World* world_of_this_thread = nullptr;

inline engine::World& current_world() {
    if (world_of_this_thread == nullptr)
        throw std::logic_error{"a script used Time, Random or Debug while no world was running"};
    return *world_of_this_thread;
}

} // namespace tracecmp::unity
