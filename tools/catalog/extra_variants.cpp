#include "tools/catalog/effect.hpp"

#include <optional>
#include <utility>

#include "coroutines/draw/runner.hpp"
#include "coroutines/engine/behaviour.hpp"
#include "coroutines/generator/eager/runner.hpp"
#include "lowered/functor/functors.hpp"
#include "tools/record/stage.hpp"
#include "tools/support/names.hpp"

namespace tracecmp::catalog {
namespace {

using engine::GameObject;
using trace::Scenario;
using trace::Style;

/// An effect that has no use for the scheduler, because it is simply called once a frame.
class TickedEffect {
public:
    virtual ~TickedEffect() = default;

    /// Called in frame 1, before the first tick. Says whether that already ran a step of the body.
    virtual bool begin(GameObject& object) = 0;
    /// Says whether there is more to do.
    virtual bool tick(GameObject& object) = 0;
};

/// Stands in for an Update method, as a routine that always waits one frame. That way stopping,
/// exceptions and recording work as they do for a coroutine.
class EveryFrame {
public:
    EveryFrame(std::unique_ptr<TickedEffect> effect, GameObject& object)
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
    GameObject* object_;
    bool begun_ = false;
};

/// A variant's `start`, for a `Ticked` that is made of those arguments. `name` is given to its
/// steps.
template <class Ticked> auto run_ticked(const std::string& name, auto... arguments) {
    using Runner = engine::Scheduler<EveryFrame>;
    using Behaviour = engine::BasicBehaviour<Runner, EveryFrame>;
    const auto name_step = [name](trace::Step& step, const void* /*body*/) {
        step.coroutine = name;
        step.yielded.clear();
    };
    return [=](const Scenario& scenario) {
        // It is made before the run, which is not charged for it. It is shared only because
        // std::function wants to be copyable.
        const auto waiting =
            std::make_shared<std::unique_ptr<TickedEffect>>(std::make_unique<Ticked>(arguments...));
        auto stage = std::make_unique<record::BasicStage<Runner, Behaviour>>(
            [waiting](Behaviour& self) { self.start({std::move(*waiting), self}); });
        return record::run_stage(std::move(stage), scenario, name_step, record::Body::unrelated);
    };
}

class TickedFunctor final : public TickedEffect {
public:
    bool begin(GameObject& object) override {
        functor_.emplace(object);
        return false;
    }
    bool tick(GameObject& /*object*/) override { return functor_ && !(*functor_)(); }

private:
    std::optional<lowered::functor::TimeWarp> functor_;
};

class TickedEagerRunner final : public TickedEffect {
public:
    bool begin(GameObject& object) override {
        runner_.add(generator::eager::time_warp(object));
        return true;
    }
    bool tick(GameObject& /*object*/) override {
        runner_.run();
        return runner_.running();
    }

private:
    generator::eager::Runner runner_;
};

/// Plays the renderer: it shows each Draw on the object, so that scenes can be compared.
class TickedDraws final : public TickedEffect {
public:
    explicit TickedDraws(draw::Effect body) : body_{body} {}

    bool begin(GameObject& /*object*/) override {
        runner_.add(body_, 0);
        return false;
    }
    bool tick(GameObject& object) override {
        for (const draw::Draw& drawn : runner_.next_frame()) {
            object.transform = drawn.transform;
            object.color = drawn.color;
        }
        return runner_.running();
    }

private:
    draw::Effect body_;
    draw::Runner runner_;
};

} // namespace

ExtraVariant time_warp_functor() {
    return {"functor", Style::other, "lowered/functor/time_warp.cpp",
            run_ticked<TickedFunctor>("TimeWarp")};
}

ExtraVariant time_warp_eager_runner() {
    return {"eager-runner", Style::generator, "coroutines/generator/eager/time_warp.cpp",
            run_ticked<TickedEagerRunner>("TimeWarp")};
}

ExtraVariant draw_variant(const std::string& effect, draw::Effect body) {
    return {"draw", Style::generator, "coroutines/draw/effects/" + snake_case(effect) + ".cpp",
            run_ticked<TickedDraws>(effect, body)};
}

ExtraVariant elements_of_variant(const std::string& effect, record::GeneratorEffect body) {
    return {"elements-of", Style::generator,
            "coroutines/generator/effects/elements_of/" + snake_case(effect) + ".cpp",
            std::bind_front(record::run_generator, std::move(body))};
}

} // namespace tracecmp::catalog
