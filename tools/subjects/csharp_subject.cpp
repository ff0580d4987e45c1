#include "tools/subjects/csharp_subject.hpp"

#include <nlohmann/json.hpp>

#include "tools/catalog/catalog.hpp"

namespace tracecmp::subjects {

trace::Json effect_request(const std::string& command, const catalog::Effect& effect,
                           const trace::Scenario& scenario, csharp::Runtime runtime,
                           csharp::Optimize optimize) {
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
    trace::Json request =
        csharp::host_request(command, csharp::catalog_assembly(runtime, optimize), plain);
    request["class"] = effect.name;
    return request;
}

Subject csharp_subject(const catalog::Effect& effect, const csharp::Options& options) {
    const trace::Identity original = identity(effect, "csharp");
    const auto start = [&effect, options,
                        path = original.source.path](const trace::Scenario& scenario) {
        const csharp::RuntimeChoice choice = csharp::choose_runtime(options.runtime);
        return csharp::start_host(
            choice, effect_request("trace", effect, scenario, choice.runtime, options.optimize),
            [path](const std::string& /*copy*/) { return path; });
    };
    return {original, start};
}

} // namespace tracecmp::subjects
