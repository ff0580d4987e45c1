#include "tools/record/stage.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tracecmp::record {
namespace {

/// Unless the user has set a frame limit, a run goes on while a coroutine is in a timed wait at a
/// point that none has come back from. Otherwise a long first wait would hide all the code behind
/// it. The host's FirstWaits.cs has the same rule for C#.
class FirstWaits {
public:
    void add(const trace::Frame& frame) {
        for (const trace::Step& step : frame.steps) {
            if (waits_.erase(step.id) > 0) come_back_from_.insert(place_of(step.id));
            if (step.result != engine::StepResult::suspended) {
                forget(step.id);
                continue;
            }
            points_[step.id] = {step.coroutine, step.line};
            if (step.awaited != 0) awaited_by_[step.awaited] = step.id;
            if (step.wait == trace::WaitKind::seconds || step.waits_for_real_time)
                waits_[step.id] = step.waits_for_real_time;
        }
        for (const int id : frame.stopped) forget(id);
        game_time_passes_ = frame.scene.time_scale > 0.0f;
    }

    /// A wait for game time does not count while that stands still.
    [[nodiscard]] bool is_any_under_way() const {
        return std::ranges::any_of(waits_, [&](const auto& wait) {
            const auto [id, is_for_real_time] = wait;
            return (is_for_real_time || game_time_passes_) &&
                   !come_back_from_.contains(place_of(id));
        });
    }

private:
    /// A coroutine's name, and the line.
    using Point = std::pair<std::string, int>;
    /// A coroutine's point, with those of the coroutines that wait for it. So a helper's wait is a
    /// new one for each place that calls the helper. They are a set, or a recursion would come to
    /// new places for ever.
    using Place = std::set<Point>;

    [[nodiscard]] Place place_of(int id) const {
        constexpr int most_callers = 8;
        Place place;
        for (int callers = 0; callers <= most_callers && points_.contains(id); ++callers) {
            place.insert(points_.at(id));
            id = awaited_by_.contains(id) ? awaited_by_.at(id) : 0;
        }
        return place;
    }

    void forget(int id) {
        points_.erase(id);
        awaited_by_.erase(id);
        waits_.erase(id);
    }

    // All three are by the id of a coroutine.
    std::map<int, Point> points_;
    std::map<int, int> awaited_by_;
    /// Those in a timed wait, and whether that is for real time.
    std::map<int, bool> waits_;

    std::set<Place> come_back_from_;
    bool game_time_passes_ = true;
};

class RecordedRun final : public process::Run {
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
            const AllocationMeter::Charging charging{&meter_};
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
        const AllocationMeter::Charging charging{&meter_};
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

std::unique_ptr<process::Run> run_stage(std::unique_ptr<Stage> stage,
                                        const trace::Scenario& scenario, BodyReader read_body,
                                        Body body) {
    return std::make_unique<RecordedRun>(std::move(stage), scenario, std::move(read_body), body);
}

} // namespace tracecmp::record
