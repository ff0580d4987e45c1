// An engine, one object, and one effect that is ready to start on it: what a recorded run needs
// of a variant, whatever its kind of routine.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "coroutines/engine/player_loop.hpp"
#include "tools/process/run.hpp"
#include "tools/record/recorder.hpp"

namespace tracecmp::record {

class Stage {
public:
    virtual ~Stage() = default;

    virtual engine::Waits& scheduler() = 0;
    [[nodiscard]] virtual const engine::GameObject& object() const = 0;
    virtual void run_frame(float dt, const std::function<void(engine::Phase)>& scripts) = 0;
    virtual void start_effect() = 0;
    virtual void stop(engine::CoroutineId id) = 0;

    // A ported script has more to say than an effect, which is one coroutine on one object.

    /// Whether the run goes on after the frame that has just ended.
    virtual bool is_running() { return scheduler().running(); }
    /// The number of the coroutine whose fate is the run's outcome, and that --stop-at stops.
    [[nodiscard]] virtual int first_coroutine() const { return 1; }
    virtual void add_to(trace::Frame& /*frame*/) {}
    virtual void add_to(trace::Ending& /*ending*/) {}
};

template <class Runner, class Behaviour> class BasicStage final : public Stage {
public:
    explicit BasicStage(std::function<void(Behaviour&)> start, auto... runner_arguments)
        : start_{std::move(start)}, runner_{runner_arguments...} {}

    engine::Waits& scheduler() override { return runner_; }
    [[nodiscard]] const engine::GameObject& object() const override { return object_; }
    void run_frame(float dt, const std::function<void(engine::Phase)>& scripts) override {
        engine::run_frame(runner_, dt, scripts);
    }
    void start_effect() override { start_(object_); }
    void stop(engine::CoroutineId id) override { object_.stop(id); }

private:
    std::function<void(Behaviour&)> start_;
    Runner runner_;
    Behaviour object_{runner_};
};

/// Runs `stage` under the recorder, the allocation meter and the inspector.
std::unique_ptr<process::Run> run_stage(std::unique_ptr<Stage> stage,
                                        const trace::Scenario& scenario, BodyReader read_body = {},
                                        Body body = Body::frame);

} // namespace tracecmp::record
