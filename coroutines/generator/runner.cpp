#include "coroutines/generator/runner.hpp"

#include <variant>

namespace tracecmp::generator {
namespace {

/// Turns each kind of yielded value into the scheduler's wait for it.
struct AskFor {
    Runner& runner;
    std::source_location where;

    void operator()(NextFrame /*wait*/) const { runner.wait_next_frame(where); }
    void operator()(Seconds wait) const { runner.wait_seconds(wait.duration, where); }
    void operator()(FixedUpdate /*wait*/) const { runner.wait_fixed_update(where); }
    void operator()(EndOfFrame /*wait*/) const { runner.wait_end_of_frame(where); }
    void operator()(engine::Condition* wait) const { runner.wait_condition(*wait, where); }
    void operator()(engine::CoroutineId other) const { runner.wait_coroutine(other, where); }
    void operator()(std::generator<Wait>* child) const {
        runner.wait_child(std::move(*child), where);
    }
};

} // namespace

void Routine::ask_for(Runner& runner, const Wait& wait) {
    std::visit(AskFor{runner, wait.where}, wait.what);
}

} // namespace tracecmp::generator

template class tracecmp::engine::Scheduler<tracecmp::generator::Routine>;
