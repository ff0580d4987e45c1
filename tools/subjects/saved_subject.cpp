#include "tools/subjects/subject.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"

namespace tracecmp::subjects {
namespace {

class Replay final : public process::Run {
public:
    Replay(std::shared_ptr<const trace::Trace> trace, int frame_limit)
        : trace_{std::move(trace)},
          end_{std::min(trace_->frames.size(), static_cast<std::size_t>(frame_limit))} {}

    std::optional<trace::Frame> next_frame() override {
        if (next_ == end_) return std::nullopt;
        return trace_->frames[next_++];
    }

    trace::Ending finish() override {
        trace::Ending ending = static_cast<const trace::Ending&>(*trace_);
        if (end_ < trace_->frames.size()) {
            ending.outcome = trace::Outcome::frame_limit;
            ending.cause.clear();
            ending.left_out.push_back(
                {fmt::format("it has {}, and the {} limit is {}",
                             counted(std::ssize(trace_->frames), ending.frame_word()),
                             ending.frame_word(), grouped(static_cast<std::int64_t>(end_)))});
        }
        return ending;
    }

private:
    std::shared_ptr<const trace::Trace> trace_;
    std::size_t next_ = 0;
    std::size_t end_;
};

} // namespace

Subject saved_subject(trace::Trace trace) {
    const auto shared = std::make_shared<const trace::Trace>(std::move(trace));
    const trace::Identity& identity = *shared;
    // The frame limit does not cut a program short.
    if (shared->is_program())
        return {identity, [shared](const trace::Scenario& /*scenario*/) { return *shared; }};
    return {identity, [shared](const trace::Scenario& scenario) {
                return std::make_unique<Replay>(shared, scenario.last_frame());
            }};
}

} // namespace tracecmp::subjects
