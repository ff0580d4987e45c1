// A script reaches Time, Random and Debug through statics, while the engine keeps them in a World.
// Whoever runs a script says here which world those statics mean. Each thread has its own.
#pragma once

#include "coroutines/engine/world.hpp"

namespace tracecmp::unity {

/// Throws std::logic_error if this thread has none.
engine::World& current_world();

/// Gives the previous one, so that the caller can put it back. Null stands for none.
engine::World* set_current_world(engine::World* world);

} // namespace tracecmp::unity
