// A recorded run of an effect that has no use for the scheduler, because it is simply called once
// a frame: a functor, or a runner of its own.
#pragma once

#include <memory>
#include <string>

#include "coroutines/engine/game_object.hpp"
#include "tools/process/run.hpp"

namespace tracecmp::record {

class TickedEffect {
public:
    virtual ~TickedEffect() = default;

    /// Called in frame 1, before the first tick. Says whether that already ran a step of the body.
    virtual bool begin(engine::GameObject& object) = 0;
    /// Says whether there is more to do.
    virtual bool tick(engine::GameObject& object) = 0;
};

/// `name` is given to its steps.
std::unique_ptr<process::Run> run_ticked(std::unique_ptr<TickedEffect> effect,
                                         const trace::Scenario& scenario, std::string name);

} // namespace tracecmp::record
