#include "tools/subjects/program/with_events.hpp"

#include <utility>

#include <fmt/format.h>

#include "tools/subjects/program/program_run.hpp"

namespace tracecmp::subjects {
namespace {

class JoinedRun final : public trace::Run {
public:
    JoinedRun(std::unique_ptr<trace::Run> usual, std::vector<trace::Frame> watched)
        : usual_{std::move(usual)}, watched_{std::move(watched)} {}

    std::optional<trace::Frame> next_frame() override {
        std::optional<trace::Frame> frame = usual_->next_frame();
        if (!frame) return frame;
        if (frames_taken_ < watched_.size())
            frame->events = std::move(watched_[frames_taken_].events);
        ++frames_taken_;
        return frame;
    }

    trace::Ending finish() override {
        trace::Ending ending = usual_->finish();
        // After its last whole frame, the log always has one more, which is open.
        if (watched_.size() <= frames_taken_) {
            ending.notices.emplace_back(fmt::format(
                "its events end in frame {}, where the run that records them was cut short",
                watched_.size()));
        }
        return ending;
    }

private:
    std::unique_ptr<trace::Run> usual_;
    std::vector<trace::Frame> watched_;
    std::size_t frames_taken_ = 0;
};

} // namespace

trace::Subject
with_events(trace::Subject effect,
            std::function<process::Launch(const trace::Scenario&)> launch_with_hooks) {
    effect.start = [start = effect.stepped(),
                    launch = std::move(launch_with_hooks)](const trace::Scenario& scenario) {
        WatchedRun watched = run_watched(launch(scenario), {EventLog::Framing::told, scenario});
        return std::make_unique<JoinedRun>(start(scenario), std::move(watched.log.frames));
    };
    return effect;
}

} // namespace tracecmp::subjects
