#include "tools/record/variant_runs.hpp"

#include "tools/record/machine_reader.hpp"
#include "tools/record/stage.hpp"

namespace tracecmp::record {

std::unique_ptr<process::Run> run_lowered(LoweredEffect effect, const trace::Scenario& scenario,
                                          const trace::Source& source, std::string script) {
    auto stage = std::make_unique<BasicStage<lowered::Runner, lowered::MonoBehaviour>>(
        [effect = std::move(effect)](lowered::MonoBehaviour& self) {
            self.StartCoroutine(effect(self));
        });
    return run_stage(std::move(stage), scenario, machine_reader(source, std::move(script)),
                     Body::machine);
}

std::unique_ptr<process::Run> run_generator(GeneratorEffect effect,
                                            const trace::Scenario& scenario) {
    auto stage = std::make_unique<BasicStage<generator::Runner, generator::Behaviour>>(
        [effect = std::move(effect)](generator::Behaviour& self) { self.start(effect(self)); });
    return run_stage(std::move(stage), scenario);
}

std::unique_ptr<process::Run> run_awaitable(AwaitableEffect effect, const trace::Scenario& scenario,
                                            awaitable::Frames frames) {
    auto stage = std::make_unique<BasicStage<awaitable::Runner, awaitable::Behaviour>>(
        [effect = std::move(effect)](awaitable::Behaviour& self) { self.start(effect(self)); },
        frames);
    return run_stage(std::move(stage), scenario);
}

} // namespace tracecmp::record
