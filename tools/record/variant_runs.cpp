#include "tools/record/variant_runs.hpp"

#include "tools/record/machine_reader.hpp"
#include "tools/record/stage.hpp"

namespace tracecmp::trace {

std::unique_ptr<Run> run_lowered(LoweredEffect effect, const Scenario& scenario,
                                 const Source& source, std::string script) {
    auto stage = std::make_unique<BasicStage<lowered::Runner, lowered::MonoBehaviour>>(
        [effect = std::move(effect)](lowered::MonoBehaviour& self) {
            self.StartCoroutine(effect(self));
        });
    return record(std::move(stage), scenario, machine_reader(source, std::move(script)),
                  Body::machine);
}

std::unique_ptr<Run> run_generator(GeneratorEffect effect, const Scenario& scenario) {
    auto stage = std::make_unique<BasicStage<generator::Runner, generator::Behaviour>>(
        [effect = std::move(effect)](generator::Behaviour& self) { self.start(effect(self)); });
    return record(std::move(stage), scenario);
}

std::unique_ptr<Run> run_awaitable(AwaitableEffect effect, const Scenario& scenario,
                                   awaitable::Frames frames) {
    auto stage = std::make_unique<BasicStage<awaitable::Runner, awaitable::Behaviour>>(
        [effect = std::move(effect)](awaitable::Behaviour& self) { self.start(effect(self)); },
        frames);
    return record(std::move(stage), scenario);
}

} // namespace tracecmp::trace
