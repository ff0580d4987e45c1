#include "tools/prove/awaiters/running_ahead.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "tools/subjects/lockstep.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::prove {
namespace {

using subjects::SkippedWait;
using subjects::Subject;
using Skipped = std::vector<SkippedWait>;

/// How many frames past the divergence the other run is followed.
constexpr int frames_looked_ahead = 1000;
/// Both runs are kept whole up to the divergence, so a later one is left unexplained.
constexpr int last_frame_explained = 10'000;

/// A run, as what could be observed after each of its steps.
class Progress {
public:
    struct Step {
        const trace::Frame* frame = nullptr;
        /// How many lines the log has by then.
        std::size_t logged = 0;
    };

    explicit Progress(const trace::Trace& trace) {
        // A trace from another engine may list no steps. Each of its frames then counts as one.
        const bool lists_steps = trace.has_other_steps || trace.has_async_steps;
        for (const trace::Frame& frame : trace.frames) {
            for (const trace::LogEntry& entry : frame.log) log_.push_back(entry.text);
            if (!lists_steps || !frame.steps.empty()) steps_.push_back({&frame, log_.size()});
        }
    }

    [[nodiscard]] std::size_t step_count() const { return steps_.size(); }
    [[nodiscard]] int frame_of(std::size_t step) const { return steps_[step].frame->number; }

    /// Whether it has done by its `step` just what `other` has by its own.
    [[nodiscard]] bool is_level(std::size_t step, const Progress& other, std::size_t other_step,
                                const trace::Criteria& criteria) const {
        const Step& ours = steps_[step];
        const Step& theirs = other.steps_[other_step];
        const auto counts = [&](trace::Aspect aspect) {
            return !criteria.ignores(aspect) && !ours.frame->unrecorded.has(aspect) &&
                   !theirs.frame->unrecorded.has(aspect);
        };
        if (counts(trace::Aspect::lifetime) && ours.frame->running != theirs.frame->running)
            return false;
        if (counts(trace::Aspect::log) &&
            !std::ranges::equal(std::span{log_}.first(ours.logged),
                                std::span{other.log_}.first(theirs.logged)))
            return false;
        return differences(ours.frame->scene, theirs.frame->scene, criteria).empty();
    }

private:
    std::vector<Step> steps_;
    std::vector<std::string> log_;
};

/// An effect up to the frame of its divergence, and the run that it may be ahead of.
struct Race {
    Progress effect;
    Progress other;
    trace::Criteria criteria;

    [[nodiscard]] bool is_effect_ahead() const {
        if (effect.step_count() == 0) return false;
        const std::size_t last = effect.step_count() - 1;
        for (std::size_t later = last + 1; later < other.step_count(); ++later) {
            if (effect.is_level(last, other, later, criteria)) return true;
        }
        return false;
    }

    /// The frame of the other run that the effect has got to, if these waits account for its lead
    /// after each of its steps. They are in order.
    [[nodiscard]] std::optional<int> frame_reached_by(const Skipped& skipped) const {
        std::size_t level = 0;
        for (std::size_t step = 0; step < effect.step_count(); ++step) {
            const auto later =
                std::ranges::upper_bound(skipped, effect.frame_of(step), {}, &SkippedWait::frame);
            level = step + static_cast<std::size_t>(later - skipped.begin());
            if (level >= other.step_count() || !effect.is_level(step, other, level, criteria))
                return {};
        }
        return other.frame_of(level);
    }
};

/// The waits of each class of awaiter, and then those of all together. So an awaiter that rightly
/// has nothing to wait for does not hide one that should have waited.
std::vector<Skipped> suspects_among(const Skipped& skipped) {
    std::vector<Skipped> suspects;
    for (const SkippedWait& wait : skipped) {
        const auto known = std::ranges::find_if(suspects, [&](const Skipped& group) {
            return group.front().call.owner == wait.call.owner && group.front().way == wait.way;
        });
        (known != suspects.end() ? *known : suspects.emplace_back()).push_back(wait);
    }
    if (suspects.size() > 1) suspects.push_back(skipped);
    return suspects;
}

trace::Scenario ended_at(int frame, trace::Scenario scenario) {
    scenario.frame_limit = frame;
    scenario.wait_limit = 0;
    scenario.inspect = false;
    return scenario;
}

trace::Trace trace_of(const Subject& subject, const trace::Scenario& scenario) {
    return std::move(subjects::compare({subject}, scenario).traces.front());
}

/// A run's steps show only where it was suspended, so they pass over these co_awaits.
void count_as_reached(const Skipped& skipped, trace::Trace& trace) {
    if (!trace.not_reached) return;
    std::erase_if(*trace.not_reached, [&](const trace::Unreached& point) {
        return std::ranges::any_of(skipped, [&](const SkippedWait& wait) {
            return wait.call.file.empty() && wait.call.line == point.line;
        });
    });
}

/// Empty unless skipped waits of `effect`, whose trace in the comparison is `compared`, explain it.
std::string explanation_for(const Subject& effect, trace::Trace& compared, const Subject& other,
                            int frame, const trace::Comparison& comparison) {
    const trace::Scenario so_far = ended_at(frame, comparison.scenario);
    const trace::Trace of_effect = trace_of(effect, so_far);
    const trace::Trace of_other = trace_of(other, ended_at(frame + frames_looked_ahead, so_far));
    const Race race{Progress{of_effect}, Progress{of_other}, comparison.criteria};
    if (!race.is_effect_ahead()) return {};

    const Skipped skipped = effect.skipped_waits(so_far);
    count_as_reached(skipped, compared);
    for (const Skipped& suspect : suspects_among(skipped)) {
        const std::optional<int> reached = race.frame_reached_by(suspect);
        if (!reached || *reached <= frame) continue;
        return fmt::format("{}. By the end of frame {}, {} has done what {} does by frame {}. {}",
                           suspect.front().description(), frame, effect.name, other.name, *reached,
                           suspect.front().advice());
    }
    return {};
}

} // namespace

void explain_skipped_waits(trace::Comparison& comparison, const std::vector<Subject>& subjects) {
    for (trace::Divergence& divergence : comparison.divergences) {
        if (divergence.frame > last_frame_explained) break;
        for (const auto& [effect, other] : {std::pair{divergence.variant, divergence.against},
                                            std::pair{divergence.against, divergence.variant}}) {
            if (!divergence.explanation.empty() || !subjects[effect].skipped_waits ||
                comparison.traces[other].failed())
                continue;
            try {
                divergence.explanation =
                    explanation_for(subjects[effect], comparison.traces[effect], subjects[other],
                                    divergence.frame, comparison);
            } catch (const Trouble&) {
                continue; // Followed further, a script has come to a call that lacks its arguments.
            }
        }
    }
}

} // namespace tracecmp::prove
