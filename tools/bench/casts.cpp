#include "tools/bench/casts.hpp"

#include <bit>
#include <deque>
#include <optional>

#include "coroutines/draw/runner.hpp"
#include "coroutines/engine/player_loop.hpp"
#include "coroutines/generator/eager/runner.hpp"
#include "lowered/functor/functors.hpp"
#include "tools/bench/bare_handles.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/trace/components.hpp"

namespace tracecmp::bench {
namespace {

using engine::GameObject;

/// For the rows that have no scheduler.
class PlainCast : public Cast {
public:
    explicit PlainCast(const Workload& workload) : objects_(workload.count) {}

    void rewind() override {
        end_effects();
        for (GameObject& object : objects_) object = {};
    }
    [[nodiscard]] std::uint64_t checksum() const override {
        std::uint64_t sum = 0;
        for (const GameObject& object : objects_) sum = add_to_checksum(sum, object);
        return sum;
    }

protected:
    virtual void end_effects() = 0;

    std::vector<GameObject> objects_;
};

/// The functor's operator() is in another file, so each step is one call that is not inlined.
template <class Functor> class FloorCast final : public PlainCast {
public:
    using PlainCast::PlainCast;

    void run_frame(int frame) override {
        if (frame == 1) {
            for (GameObject& object : objects_) functors_.emplace_back(object);
        }
        bool all_done = true; // Copies that start together end together.
        for (Functor& functor : functors_) all_done &= functor();
        if (all_done) functors_.clear();
    }

protected:
    void end_effects() override { functors_.clear(); }

private:
    engine::EngineVector<Functor> functors_;
};

/// The floor's loop, over coroutines in place of functors.
class BareCast final : public PlainCast {
public:
    BareCast(const Workload& workload, bare::Effect body)
        : PlainCast{workload}, body_{body}, arena_{workload.count} {}

    void run_frame(int frame) override {
        if (frame == 1) {
            for (GameObject& object : objects_) handles_.push_back(body_(arena_, object).handle);
        }
        bool all_done = true;
        for (const std::coroutine_handle<> handle : handles_) {
            handle.resume();
            all_done &= handle.done();
        }
        if (all_done) end_effects();
    }

protected:
    void end_effects() override {
        for (const std::coroutine_handle<> handle : handles_) handle.destroy();
        handles_.clear();
        arena_.clear();
    }

private:
    bare::Effect body_;
    bare::Arena arena_;
    engine::EngineVector<std::coroutine_handle<>> handles_;
};

class EagerCast final : public PlainCast {
public:
    using Body = generator::eager::Effect (*)(GameObject&);
    EagerCast(const Workload& workload, Body body) : PlainCast{workload}, body_{body} {}

    /// add() takes the first step, so run() begins in frame 2: the same steps as the other rows.
    void run_frame(int frame) override {
        if (frame > 1) {
            runner_.run();
            return;
        }
        for (GameObject& object : objects_) runner_.add(body_(object));
    }

protected:
    void end_effects() override {
        while (runner_.running()) runner_.run();
    }

private:
    Body body_;
    generator::eager::Runner runner_;
};

class DrawCast final : public PlainCast {
public:
    DrawCast(const Workload& workload, draw::Effect body, bool is_parallel)
        : PlainCast{workload}, body_{body},
          runner_{is_parallel ? draw::in_parallel(workload.threads) : draw::serially} {}

    void run_frame(int frame) override {
        if (frame == 1) runner_.add(body_, 0, objects_.size());
        list_ = runner_.next_frame();
    }
    void present() override {
        for (const draw::Draw& drawn : list_) {
            objects_[drawn.model].transform = drawn.transform;
            objects_[drawn.model].color = drawn.color;
        }
    }

protected:
    void end_effects() override {
        while (runner_.running()) runner_.next_frame();
    }

private:
    draw::Effect body_;
    draw::Runner runner_;
    std::span<const draw::Draw> list_;
};

void start(lowered::MonoBehaviour& self, const record::LoweredEffect& effect) {
    self.StartCoroutine(effect(self));
}
void start(auto& self, const auto& effect) { self.start(effect(self)); }

template <class Runner, class Behaviour, auto entry> class ScheduledCast final : public Cast {
public:
    ScheduledCast(const Workload& workload, bool has_sleepers, auto... runner_arguments)
        : scenario_{workload.scenario},
          effect_{(workload.effect->*entry)
                      .bind(arguments_for(workload.effect->parameters, scenario_))},
          runner_{runner_arguments...}, objects_(workload.count) {
        const auto sleep = (catalog::find_effect("Heartbeat").*entry).bind({1e9f});
        for (std::size_t i = 0; has_sleepers && i < workload.sleepers; ++i)
            start(sleepers_.emplace_back(runner_), sleep);
        rewind();
    }

    void run_frame(int frame) override {
        engine::run_frame(runner_, scenario_.dt_of(frame), [&](engine::Phase phase) {
            if (frame != 1 || phase != engine::Phase::update) return;
            for (std::optional<Behaviour>& object : objects_) start(*object, effect_);
        });
    }
    void rewind() override {
        for (std::optional<Behaviour>& object : objects_) object.emplace(runner_);
        runner_.world = {.random = engine::Random{scenario_.seed}, .console = nullptr};
        runner_.world.time.scale = scenario_.time_scale;
    }
    [[nodiscard]] std::uint64_t checksum() const override {
        std::uint64_t sum = 0;
        for (const std::optional<Behaviour>& object : objects_) sum = add_to_checksum(sum, *object);
        return sum;
    }

    Runner& runner() { return runner_; }

private:
    trace::Scenario scenario_;
    std::remove_cvref_t<decltype(std::declval<catalog::Effect>().*entry)>::Bound effect_;
    Runner runner_;
    // Optional only because a Behaviour cannot be moved into place.
    std::vector<std::optional<Behaviour>> objects_;
    std::deque<Behaviour> sleepers_;
};

using LoweredCast =
    ScheduledCast<lowered::Runner, lowered::MonoBehaviour, &catalog::Effect::lowered>;
using GeneratorCast =
    ScheduledCast<generator::Runner, generator::Behaviour, &catalog::Effect::generator>;
using AwaitableCast =
    ScheduledCast<awaitable::Runner, awaitable::Behaviour, &catalog::Effect::awaitable>;

template <class Kind> decltype(Contender::make_cast) maker_of(auto... arguments) {
    return [=](const Workload& workload) { return std::make_unique<Kind>(workload, arguments...); };
}

template <class Kind>
void add_scheduled(std::vector<Contender>& all, const Workload& workload, const std::string& name,
                   auto... arguments) {
    all.push_back({name, maker_of<Kind>(/*has_sleepers=*/false, arguments...)});
    if (workload.sleepers > 0)
        all.push_back(
            {name + "+sleepers", maker_of<Kind>(/*has_sleepers=*/true, arguments...), name});
}

struct StepCounter final : engine::Observer {
    std::int64_t steps = 0;

    void step_began(engine::CoroutineId /*id*/) override { ++steps; }
    void suspending(const engine::Suspension& /*suspension*/) override {}
    void step_ended(engine::StepResult /*result*/, const void* /*body*/) override {}
    void coroutine_ended(engine::CoroutineId /*id*/, engine::StepResult /*fate*/) override {}
    void logged(std::string_view /*text*/, engine::LogLevel /*level*/) override {}
};

} // namespace

std::uint64_t add_to_checksum(std::uint64_t checksum, const GameObject& object) {
    const auto add = [&](std::uint32_t bits) { checksum = checksum * 1099511628211U + bits; };
    const auto mix = [&](const auto& value) {
        for (const float part : trace::components(value)) add(std::bit_cast<std::uint32_t>(part));
    };
    mix(object.transform.position);
    mix(object.transform.rotation);
    mix(object.transform.scale);
    mix(object.color);
    for (const char byte : object.text()) add(static_cast<unsigned char>(byte));
    return checksum;
}

std::vector<Contender> contenders_for(const Workload& workload) {
    const bool is_fade = workload.effect->name == "Fade";
    const bool has_every_form = is_fade || workload.effect->name == "TimeWarp";
    std::vector<Contender> all;
    if (has_every_form) {
        using namespace lowered::functor;
        namespace eager = generator::eager;
        all = {{"floor", is_fade ? maker_of<FloorCast<Fade>>() : maker_of<FloorCast<TimeWarp>>()},
               {"bare-handles", maker_of<BareCast>(is_fade ? bare::fade : bare::time_warp)},
               {"eager-runner", maker_of<EagerCast>(is_fade ? eager::fade : eager::time_warp)}};
    }
    add_scheduled<LoweredCast>(all, workload, "lowered");
    add_scheduled<GeneratorCast>(all, workload, "generator");
    add_scheduled<AwaitableCast>(all, workload, "awaitable", awaitable::Frames::from_heap);
    add_scheduled<AwaitableCast>(all, workload, "awaitable-pooled", awaitable::Frames::pooled);
    if (has_every_form) {
        const draw::Effect body = is_fade ? draw::fade : draw::time_warp;
        all.push_back({"draw", maker_of<DrawCast>(body, /*is_parallel=*/false)});
        all.push_back({"draw-parallel", maker_of<DrawCast>(body, /*is_parallel=*/true)});
    }
    return all;
}

Life count_life(const Workload& workload) {
    StepCounter counter;
    AwaitableCast cast{workload, /*has_sleepers=*/false, awaitable::Frames::pooled};
    cast.runner().world.observer = &counter;
    int frames = 0;
    do {
        cast.run_frame(++frames);
    } while (frames < workload.scenario.frame_limit && cast.runner().running());
    return {frames, counter.steps};
}

} // namespace tracecmp::bench
