#include "tools/prove/port/rehearsal.hpp"

#include <nlohmann/json.hpp>

#include "tools/subjects/lockstep.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::prove {

std::shared_ptr<const trace::Trace> Rehearsal::trace_of(const trace::Scenario& scenario) {
    const std::string key = trace::json_text(trace::scenario_to_json(scenario));
    if (const std::scoped_lock lock{mutex_}; traces_.contains(key)) return traces_[key];

    trace::Scenario thorough = scenario;
    thorough.inspect = true; // A command may decide only later that it wants the layouts.
    auto trace = std::make_shared<const trace::Trace>(
        std::move(subjects::compare({script_}, thorough).traces.front()));
    const std::scoped_lock lock{mutex_};
    return traces_[key] = std::move(trace);
}

std::string Rehearsal::handover_for(const trace::Scenario& scenario) {
    const std::shared_ptr<const trace::Trace> trace = trace_of(scenario);
    if (trace->failed()) {
        throw Trouble{"{} did not run to its end, so no port can be compared with it: {}",
                      script_.name, trace->cause};
    }
    return std::get<trace::ScriptRun>(trace->kind).handover;
}

subjects::Subject Rehearsal::subject() {
    subjects::Subject replayed = script_;
    replayed.start = [self = shared_from_this()](const trace::Scenario& scenario) {
        trace::Trace trace = *self->trace_of(scenario);
        if (!scenario.inspect) trace.layouts.clear();
        return subjects::saved_subject(std::move(trace)).stepped()(scenario);
    };
    return replayed;
}

} // namespace tracecmp::prove
