#include "tools/prove/mirror/probe.hpp"

#include <exception>

#include "tools/record/machine_reader.hpp"

namespace tracecmp::prove {
namespace {

/// A machine that no scheduler knows, in Update of frame 1.
class Specimen {
public:
    Specimen(const record::LoweredEffect& make, const trace::Scenario& scenario)
        : machine_{make(self_)} {
        runner_.world.observer = &recorder_;
        runner_.world.random = engine::Random{scenario.seed};
        runner_.world.time.scale = scenario.time_scale;
        runner_.begin_frame(scenario.dt_of(1));
    }

    Action call(const std::string& method, const std::string& script) {
        Action action{.call = method};
        try {
            const lowered::InWorld scope{runner_.world};
            if (method == "MoveNext") action.returned = machine_->MoveNext();
            if (method == "Dispose") machine_->Dispose();
            if (method == "Reset") machine_->Reset();
        } catch (const lowered::NotSupportedException&) {
            action.threw = "NotSupportedException";
        } catch (const lowered::InvalidOperationException&) {
            action.threw = "InvalidOperationException";
        } catch (const std::exception&) {
            action.threw = "Exception";
        }
        record::read_fields(*machine_, script, action.machine);
        action.scene = {{self_.transform, self_.color, self_.text()}, {}};
        for (const trace::LogEntry& entry : recorder_.take_frame().log)
            action.log.push_back(entry.text);
        return action;
    }

private:
    lowered::Runner runner_;
    record::AllocationMeter idle_meter_;
    record::Recorder recorder_{runner_.world, idle_meter_, {}};
    lowered::MonoBehaviour self_{runner_};
    lowered::Ref<lowered::IEnumerator> machine_;
};

} // namespace

Probe probe(const record::LoweredEffect& make, const std::string& script,
            const trace::Scenario& scenario, const Probe& like) {
    Probe result{.type = like.type, .moves = like.moves};
    std::optional<Specimen> specimen;
    for (const Action& action : like.actions) {
        if (!specimen || result.actions.back().call != "Dispose") {
            specimen.emplace(make, scenario);
            for (int i = 0; i < like.moves; ++i) specimen->call("MoveNext", script);
        }
        result.actions.push_back(specimen->call(action.call, script));
    }
    return result;
}

std::string machine_type(const record::LoweredEffect& make) {
    lowered::Runner runner;
    lowered::MonoBehaviour self{runner};
    return std::string{make(self)->type()};
}

} // namespace tracecmp::prove
