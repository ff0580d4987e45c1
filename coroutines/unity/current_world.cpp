#include "coroutines/unity/current_world.hpp"

#include <stdexcept>
#include <utility>

namespace tracecmp::unity {
namespace {

thread_local engine::World* world_of_this_thread = nullptr;

} // namespace

engine::World& current_world() {
    if (world_of_this_thread == nullptr)
        throw std::logic_error{"a script used Time, Random or Debug while no world was running"};
    return *world_of_this_thread;
}

engine::World* set_current_world(engine::World* world) {
    return std::exchange(world_of_this_thread, world);
}

} // namespace tracecmp::unity
