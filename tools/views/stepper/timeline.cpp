#include "tools/views/stepper/timeline.hpp"

#include <algorithm>
#include <set>

namespace tracecmp::views::stepper {
namespace {

/// What is allocated outside any step, such as the first machine, goes with the frame's first.
int step_of(const trace::Allocation& allocation, const trace::Frame& frame) {
    const std::size_t step = allocation.step.value_or(0);
    return step < frame.steps.size() ? static_cast<int>(step) : 0;
}

} // namespace

Timeline::Timeline(const trace::Comparison& comparison)
    : comparison_{&comparison}, lives_(comparison.traces.size()) {
    std::set<int> troubled;
    for (const trace::Divergence& divergence : comparison.divergences)
        troubled.insert(divergence.frame);
    int frames = 1;
    for (const trace::Trace& trace : comparison.traces) {
        // The frame in which a variant failed was never recorded, but it is a place to go to.
        const int reached = trace.failed() ? trace.frame_of_failure() : count(trace.frames);
        if (trace.failed()) troubled.insert(reached);
        frames = std::max(frames, reached);
    }
    troubled_frames_.assign(troubled.begin(), troubled.end());
    for (int number = 1; number <= frames; ++number) add_frame(number);
}

void Timeline::add_frame(int number) {
    int steps = 0;
    for (const trace::Trace& trace : comparison_->traces) {
        if (const trace::Frame* own = trace.frame(number))
            steps = std::max(steps, count(own->steps));
    }
    const int first = count(moments_);
    for (int step = 0; step < std::max(steps, 1); ++step) moments_.push_back({number, step, steps});

    for (std::size_t variant = 0; variant < lives_.size(); ++variant) {
        const trace::Frame* own = comparison_->traces[variant].frame(number);
        if (own == nullptr) continue;
        int at = first;
        for (const trace::Step& step : own->steps) {
            if (!step.is_in_library()) lives_[variant][step.id].steps.push_back(at);
            ++at;
        }
        // A trace does not say when in its frame a coroutine was stopped.
        for (const int id : own->stopped) lives_[variant][id].stopped = last();
        for (const trace::Allocation& allocation : own->allocations)
            moments_.begin()[first + step_of(allocation, *own)].allocates = true;
    }
}

const Moment& Timeline::operator[](int at) const {
    return moments_.at(static_cast<std::size_t>(at));
}

int Timeline::end_of_frame(int frame) const {
    const auto after = std::ranges::upper_bound(moments_, std::max(frame, 1), {}, &Moment::frame);
    return static_cast<int>(after - moments_.begin()) - 1;
}

std::optional<int> Timeline::allocation_from(int at, int direction) const {
    for (at += direction; at >= 0 && at <= last(); at += direction) {
        if ((*this)[at].allocates) return at;
    }
    return std::nullopt;
}

const trace::Step* Timeline::step(std::size_t variant, int at) const {
    const Moment& moment = (*this)[at];
    const trace::Frame* own = comparison_->traces[variant].frame(moment.frame);
    if (own == nullptr || moment.step >= count(own->steps)) return nullptr;
    return &own->steps.begin()[moment.step];
}

std::vector<Standing> Timeline::coroutines(std::size_t variant, int at) const {
    // A variant whose run is over stays as its last frame left it.
    const int this_frame = std::min((*this)[at].frame, count(comparison_->traces[variant].frames));
    std::vector<Standing> all;
    for (const auto& [id, life] : lives_[variant]) {
        const auto next = std::ranges::upper_bound(life.steps, at);
        if (next == life.steps.begin()) continue;
        const int latest = next[-1];
        Standing standing{.step = step(variant, latest),
                          .before =
                              next - life.steps.begin() > 1 ? step(variant, next[-2]) : nullptr,
                          .since = (*this)[latest].frame,
                          .active = latest == at};
        standing.state = standing.step->result;
        int ended = standing.since;
        if (life.stopped && *life.stopped <= at) {
            standing.state = trace::StepResult::stopped;
            ended = (*this)[*life.stopped].frame;
        }
        if (standing.suspended() || ended == this_frame) all.push_back(standing);
    }
    return all;
}

Spending Timeline::spending(std::size_t variant, int at) const {
    const Moment& moment = (*this)[at];
    Spending spending;
    for (int number = 1; number <= moment.frame; ++number) {
        const trace::Frame* own = comparison_->traces[variant].frame(number);
        if (own == nullptr) break;
        for (const trace::Allocation& allocation : own->allocations) {
            const int step = number < moment.frame ? -1 : step_of(allocation, *own);
            if (step <= moment.step) spending.so_far.add(allocation);
            if (step == moment.step) spending.now.add(allocation);
        }
    }
    return spending;
}

} // namespace tracecmp::views::stepper
