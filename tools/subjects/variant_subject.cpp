#include "tools/subjects/variant_subject.hpp"

#include "tools/catalog/catalog.hpp"

namespace tracecmp::subjects {

trace::Subject variant_subject(const catalog::Effect& effect, std::string_view variant,
                               awaitable::Frames frames) {
    const trace::Identity who = identity(effect, variant);
    const auto start = [&effect, who, frames](const trace::Scenario& scenario) {
        const catalog::Arguments arguments = arguments_for(effect.parameters, scenario);
        if (who.name == "lowered")
            return record::run_lowered(effect.lowered.bind(arguments), scenario, who.source,
                                       effect.name);
        if (who.name == "generator")
            return record::run_generator(effect.generator.bind(arguments), scenario);
        if (who.name == "awaitable")
            return record::run_awaitable(effect.awaitable.bind(arguments), scenario, frames);
        return extra_variant(effect, who.name).start(scenario);
    };
    return {who, start};
}

} // namespace tracecmp::subjects
