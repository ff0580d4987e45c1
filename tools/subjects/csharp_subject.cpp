#include "tools/subjects/csharp_subject.hpp"

#include <nlohmann/json.hpp>

#include "tools/catalog/catalog.hpp"
#include "tools/process/child_run.hpp"

namespace tracecmp::subjects {

trace::Json effect_request(const std::string& command, const catalog::Effect& effect,
                           const trace::Scenario& scenario, csharp::Optimize optimize) {
    // Values are read here and written out plainly, so that both languages get the same number.
    // Those that are not set keep the script's own defaults, which a check thus covers too.
    trace::Scenario plain = scenario;
    plain.parameters.clear();
    const catalog::Arguments arguments = arguments_for(effect.parameters, scenario);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& name = effect.parameters[i].name;
        if (scenario.parameters.contains(name))
            plain.parameters[name] = catalog::to_text(arguments[i]);
    }
    trace::Json request = csharp::host_request(command, csharp::catalog_assembly(optimize), plain);
    request["class"] = effect.name;
    return request;
}

trace::Subject csharp_subject(const catalog::Effect& effect, csharp::Optimize optimize) {
    return {identity(effect, "csharp"), [&effect, optimize](const trace::Scenario& scenario) {
                return std::make_unique<process::ChildRun>(
                    csharp::host_launch(effect_request("trace", effect, scenario, optimize)));
            }};
}

} // namespace tracecmp::subjects
