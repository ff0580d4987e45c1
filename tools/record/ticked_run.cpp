#include "tools/record/ticked_run.hpp"

#include "coroutines/engine/behaviour.hpp"
#include "tools/record/stage.hpp"

namespace tracecmp::record {
namespace {

/// Stands in for an Update method, as a routine that always waits one frame. That way stopping,
/// exceptions and recording work as they do for a coroutine.
class EveryFrame {
public:
    EveryFrame(std::unique_ptr<TickedEffect> effect, engine::GameObject& object)
        : effect_{std::move(effect)}, object_{&object} {}

    bool step(engine::Scheduler<EveryFrame>& scheduler) {
        if (!std::exchange(begun_, true) && effect_->begin(*object_)) {
            scheduler.continue_at_once();
            return true;
        }
        if (!effect_->tick(*object_)) return false;
        scheduler.wait_next_frame();
        return true;
    }

    [[nodiscard]] const void* address() const { return effect_.get(); }

private:
    std::unique_ptr<TickedEffect> effect_;
    engine::GameObject* object_;
    bool begun_ = false;
};

using Runner = engine::Scheduler<EveryFrame>;
using Behaviour = engine::BasicBehaviour<Runner, EveryFrame>;

} // namespace

std::unique_ptr<process::Run> run_ticked(std::unique_ptr<TickedEffect> effect,
                                         const trace::Scenario& scenario, std::string name) {
    // Shared only because std::function wants to be copyable.
    const auto waiting = std::make_shared<std::unique_ptr<TickedEffect>>(std::move(effect));
    auto stage = std::make_unique<BasicStage<Runner, Behaviour>>(
        [waiting](Behaviour& self) { self.start({std::move(*waiting), self}); });
    const auto name_step = [name = std::move(name)](trace::Step& step, const void* /*body*/) {
        step.coroutine = name;
        step.yielded.clear();
    };
    return run_stage(std::move(stage), scenario, name_step, Body::unrelated);
}

} // namespace tracecmp::record
