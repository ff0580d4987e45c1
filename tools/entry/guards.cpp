#include "tools/entry/guards.hpp"

#include <chrono>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/reply.hpp"

namespace tracecmp::entry {
namespace {

double seconds_now() {
    return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}
        .count();
}

} // namespace

void RunawayGuard::watch(engine::World& world) {
    world_ = &world;
    next_ = std::exchange(world.observer, this);
}

void RunawayGuard::step_began(engine::CoroutineId id) {
    if (std::exchange(frame_, world_->time.frame()) != world_->time.frame()) {
        steps_ = 0;
        frame_began_ = seconds_now();
    }
    ++steps_;
    // A slow machine would reach the parent's time limit first, which would blame a loop.
    const bool late = steps_ > 1000 && seconds_now() - frame_began_ > most_seconds_;
    if (steps_ > most_steps_in_a_frame || late) {
        reply(fmt::format(
            R"({{"outcome":"crashed","cause":"runaway coroutines: more than {} steps in a frame"}})",
            grouped(steps_ - 1)));
        std::_Exit(EXIT_SUCCESS);
    }
    next_->step_began(id);
}

} // namespace tracecmp::entry
