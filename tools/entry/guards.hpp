// The faults that can be explained only from inside the child. Time and memory are watched by the
// parent.
#pragma once

#include <string_view>

#include "coroutines/engine/world.hpp"

namespace tracecmp::entry {

/// Stands between a world and its observer, and ends the process if coroutines multiply or nest
/// without end.
class RunawayGuard final : public engine::Observer {
public:
    /// As in the C# host.
    static constexpr int most_steps_in_a_frame = 250'000;

    /// A frame of more than a thousand steps is also given up once it has taken `most_seconds`.
    explicit RunawayGuard(double most_seconds) : most_seconds_{most_seconds} {}

    void watch(engine::World& world);

    void step_began(engine::CoroutineId id) override;
    void suspending(const engine::Suspension& suspension) override {
        next_->suspending(suspension);
    }
    void step_ended(engine::StepResult result, const void* body) override {
        next_->step_ended(result, body);
    }
    void left_waiting(engine::CoroutineId id) override { next_->left_waiting(id); }
    void coroutine_ended(engine::CoroutineId id, engine::StepResult fate) override {
        next_->coroutine_ended(id, fate);
    }
    void logged(std::string_view text, engine::LogLevel level) override {
        next_->logged(text, level);
    }

private:
    double most_seconds_;
    const engine::World* world_ = nullptr;
    engine::Observer* next_ = nullptr;
    int frame_ = 0;
    int steps_ = 0;
    /// In seconds.
    double frame_began_ = 0.0;
};

} // namespace tracecmp::entry
