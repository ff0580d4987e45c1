// What a run never came to. A verdict and a budget say nothing of that code, so they name it.
#pragma once

#include <set>
#include <vector>

#include "tools/trace/trace.hpp"

namespace tracecmp::source {

/// The lines of a source at which its coroutines were seen to suspend.
class SeenSuspensions {
public:
    void add(const trace::Step& step);
    /// A program's suspensions show in its events, even those that did not have to wait.
    void add(const trace::Event& event);

    /// The suspension points of the source that are not among them. It leaves out those that would
    /// not have been seen anyway, such as the co_yield of a generator that an effect walks itself.
    [[nodiscard]] std::vector<trace::Unreached> missing_from(const trace::Identity& run) const;

private:
    std::set<int> lines_;
    /// The coroutines that are at their initial or final suspension. The compiler gives those a
    /// line of the body, which may also have a suspension point of the source's.
    std::set<int> in_implied_await_;
    /// As with an awaiter of the user's own, which tells the scheduler no line.
    bool has_one_without_a_line_ = false;
};

/// Those that are in both lists: what neither of two runs of one source has reached.
std::vector<trace::Unreached> in_both(const std::vector<trace::Unreached>& a,
                                      const std::vector<trace::Unreached>& b);

} // namespace tracecmp::source
