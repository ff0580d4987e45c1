#include "tools/entry/each_frame.hpp"

#include <utility>

#include "coroutines/engine/on_exit.hpp"
#include "tools/record/stage.hpp"
#include "tools/record/variant_runs.hpp"

namespace tracecmp::entry {
namespace {

using generator::Behaviour;
using generator::Wait;
using PlainEffect = std::function<std::generator<std::monostate>(Behaviour&)>;

/// The line would be this file's, so none is given.
Wait next_frame() { return {generator::NextFrame{}, {}}; }

std::generator<Wait> tick_each_frame(EachFrame& effect, Behaviour& self) {
    const engine::OnExit end{[&] { effect.end(); }};
    effect.begin(self);
    while (effect.tick()) co_yield next_frame();
}

std::generator<Wait> advance_each_frame(const PlainEffect& effect, Behaviour& self) {
    for ([[maybe_unused]] const std::monostate nothing : effect(self)) co_yield next_frame();
}

/// `drive` makes our generator, whose frame is not the effect's memory.
std::unique_ptr<process::Run> run_driven(record::GeneratorEffect drive, const Setup& setup) {
    const auto start = [drive = std::move(drive)](Behaviour& self) {
        self.start([&] {
            const engine::AllocationLabel label{engine::Purpose::engine};
            return drive(self);
        }());
    };
    const auto name_step = [name = setup.name()](trace::Step& step, const void* /*body*/) {
        if (step.id == 1) step.coroutine = name;
    };
    return record::run_stage(
        std::make_unique<record::BasicStage<generator::Runner, Behaviour>>(start), setup.scenario(),
        name_step, record::Body::unrelated);
}

} // namespace

std::unique_ptr<process::Run> run_each_frame(std::shared_ptr<EachFrame> effect,
                                             const Setup& setup) {
    return run_driven(
        [effect = std::move(effect)](Behaviour& self) { return tick_each_frame(*effect, self); },
        setup);
}

std::unique_ptr<process::Run> run_plain_generator(PlainEffect effect, const Setup& setup) {
    return run_driven(
        [effect = std::move(effect)](Behaviour& self) { return advance_each_frame(effect, self); },
        setup);
}

} // namespace tracecmp::entry
