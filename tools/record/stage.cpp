#include "tools/record/stage.hpp"

#include "tools/record/first_waits.hpp"

namespace tracecmp::record {
namespace {

class RecordedRun final : public trace::Run {
public:
    RecordedRun(std::unique_ptr<Stage> stage, trace::Scenario scenario, BodyReader read_body,
                Body body)
        : scenario_{std::move(scenario)}, inspector_{meter_, body, scenario_.inspect},
          recorder_{stage->scheduler().world, meter_, std::move(read_body), &inspector_},
          stage_{std::move(stage)} {
        engine::World& world = stage_->scheduler().world;
        world.observer = &recorder_;
        recorder_.choose_first(stage_->first_coroutine());
        world.time.scale = scenario_.time_scale;
        world.random = engine::Random{scenario_.seed};
    }

    std::optional<trace::Frame> next_frame() override {
        const engine::Waits& scheduler = stage_->scheduler();
        const int number = scheduler.world.time.frame() + 1;
        const bool is_allowed = number <= scenario_.frame_limit ||
                                (number <= scenario_.wait_limit && first_waits_.is_any_under_way());
        if (!is_allowed || !is_running_) return {};
        play(number);

        trace::Frame frame = recorder_.take_frame();
        meter_.report_into(frame);
        frame.number = number;
        frame.time = scheduler.world.time.now();
        frame.running = is_running_ = stage_->is_running();
        frame.scene.transform = stage_->object().transform;
        frame.scene.color = stage_->object().color;
        frame.scene.text = stage_->object().text();
        frame.scene.time_scale = scheduler.world.time.scale;
        stage_->add_to(frame);
        first_waits_.add(frame);
        return frame;
    }

    trace::Ending finish() override {
        trace::Ending ending{.outcome = outcome(), .built_with = TRACECMP_BUILT_WITH};
        stage_->add_to(ending);
        {
            // Teardown runs the destructors of suspended frames. What they do is not recorded.
            const AllocationMeter::Charging charging{meter_};
            stage_.reset();
        }
        ending.kind = trace::EffectRun{{.leaked = meter_.live()}};
        inspector_.report_into(ending);
        return ending;
    }

private:
    void play(int number) {
        const std::function<void(engine::Phase)> scripts = [this, number](engine::Phase phase) {
            if (phase != engine::Phase::update) return;
            if (number == 1) stage_->start_effect();
            if (number == scenario_.stop_at) stage_->stop(recorder_.first());
        };
        const AllocationMeter::Charging charging{meter_};
        stage_->run_frame(scenario_.dt_of(number), scripts);
    }

    trace::Outcome outcome() {
        if (!recorder_.first())
            return is_running_ ? trace::Outcome::frame_limit : trace::Outcome::finished;
        switch (recorder_.fate_of_first().value_or(engine::StepResult::suspended)) {
        case engine::StepResult::finished: return trace::Outcome::finished;
        case engine::StepResult::threw: return trace::Outcome::threw;
        case engine::StepResult::stopped: return trace::Outcome::stopped;
        case engine::StepResult::suspended: break;
        }
        const bool could_go_on = stage_->scheduler().can_resume(recorder_.first());
        return could_go_on ? trace::Outcome::frame_limit : trace::Outcome::abandoned;
    }

    trace::Scenario scenario_;
    bool is_running_ = true;
    FirstWaits first_waits_;
    AllocationMeter meter_;
    Inspector inspector_;
    Recorder recorder_;
    std::unique_ptr<Stage> stage_; // Last, because its teardown still speaks to the recorder.
};

} // namespace

std::unique_ptr<trace::Run> run_stage(std::unique_ptr<Stage> stage, const trace::Scenario& scenario,
                                      BodyReader read_body, Body body) {
    return std::make_unique<RecordedRun>(std::move(stage), scenario, std::move(read_body), body);
}

} // namespace tracecmp::record
