#include "tools/workshop/trial_keys.hpp"

#include "tools/catalog/catalog.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::workshop {
namespace {

using jobs::Programs;
using Keys = std::vector<YamlEntry::Key>;

/// Whether a file is a program shows only when it is compiled. So as with a flag, the request
/// carries the restriction until then.
Keys restricted(Keys keys, Programs programs, jobs::RunRequest& request) {
    for (YamlEntry::Key& key : keys) {
        key.read = [&request, programs, read = key.read](const YamlEntry& entry) {
            request.restrictions.push_back({entry.label(), jobs::Need::nothing, programs});
            read(entry);
        };
    }
    return keys;
}

Keys only_for(source::Language language, const Exercise& exercise, Keys keys) {
    for (YamlEntry::Key& key : keys) {
        key.read = [&exercise, language, read = key.read](const YamlEntry& entry) {
            if (exercise.language != language) {
                entry.refuse(fmt::format("does not apply to {}, and the starter is {}",
                                         exercise.is_csharp() ? "C#" : "C++",
                                         exercise.starter_path));
            }
            read(entry);
        };
    }
    return keys;
}

Keys with_names(Trial& trial, Keys keys) {
    for (YamlEntry::Key& key : keys) {
        key.read = [&trial, read = key.read](const YamlEntry& entry) {
            trial.keys_with_names.push_back(entry.label());
            read(entry);
        };
    }
    return keys;
}

int frame_in(const YamlEntry& entry) {
    return static_cast<int>(entry.integer(1, trace::Scenario::most_frames));
}

float dt_in(const YamlEntry& entry) {
    constexpr float an_hour = 3600.0f;
    const float dt = entry.number(an_hour);
    if (dt == 0.0f) entry.refuse("must be a number of seconds above 0, such as 0.02 or 1/50");
    return dt;
}

Keys reference_keys(Trial& trial, const Exercise& exercise) {
    const auto against = [&](const YamlEntry& entry) {
        std::vector<std::string> names = catalog::effect_names();
        names.emplace_back("solution");
        const std::size_t chosen = entry.choice(names);
        trial.effect = names[chosen];
        if (chosen + 1 == names.size()) trial.effect.reset();
        trial.variant = exercise.is_csharp() ? "csharp" : "lowered";
    };
    const auto variant = [&](const YamlEntry& entry) {
        if (!trial.effect) entry.refuse("needs an effect of the catalog: name one with `against`");
        const std::vector<std::string> names = variant_names(catalog::find_effect(*trial.effect));
        trial.variant = names[entry.choice(names)];
    };
    return {{"against", against}, {"variant", variant}};
}

Keys demand_keys(Trial& trial) {
    return {
        {"max-allocations", [&](const YamlEntry& it) { trial.budget.allocations = it.integer(0); }},
        {"max-bytes", [&](const YamlEntry& it) { trial.budget.bytes = it.integer(0); }},
        {"max-frame-bytes", [&](const YamlEntry& it) { trial.most_frame_bytes = it.integer(1); }},
        {"no-mistake", [&](const YamlEntry& it) { trial.forbids_mistakes = it.boolean(); }},
        {"frames",
         [&](const YamlEntry& it) { trial.request.scenario.frame_limit = frame_in(it); }}};
}

/// For all that runs in frames: an effect or a Unity script.
Keys effect_keys(Trial& trial) {
    jobs::ScenarioChanges& scenario = trial.request.scenario;
    trace::Criteria& criteria = trial.request.criteria;
    const auto ignore = [&](const YamlEntry& entry) {
        criteria.ignored = {};
        // The last aspect is never compared anyway.
        const auto& words = trace::words<trace::Aspect>;
        for (const YamlEntry& item : entry.items())
            criteria.ignored.add(
                static_cast<trace::Aspect>(item.choice({words.begin(), words.end() - 1})));
    };
    return {{"machine-fields", [&](const YamlEntry& it) { trial.checks_fields = it.boolean(); }},
            {"throws", [&](const YamlEntry& it) { trial.may_throw = it.boolean(); }},
            {"dt", [&](const YamlEntry& it) { scenario.dt = mapped(it.items(), dt_in); }},
            {"time-scale",
             [&](const YamlEntry& it) {
                 scenario.time_scale = it.number(trace::Scenario::largest_time_scale);
             }},
            {"stop-at", [&](const YamlEntry& it) { scenario.stop_at = frame_in(it); }},
            {"seed", [&](const YamlEntry& it) { scenario.seed = it.integer(0); }},
            {"ignore", ignore},
            {"tolerance", [&](const YamlEntry& it) { criteria.tolerance = it.number(1000.0f); }}};
}

Keys input_keys(jobs::ScenarioChanges& scenario) {
    const auto press = [&](const YamlEntry& entry) {
        for (const YamlEntry& key : entry.entries())
            scenario.presses[key.key()] = mapped(key.items(), frame_in);
    };
    const auto call = [&](const YamlEntry& entry) {
        for (const YamlEntry& method : entry.entries()) {
            std::erase_if(scenario.calls,
                          [&](const auto& it) { return it.method == method.key(); });
            for (const YamlEntry& frame : method.items())
                scenario.calls.push_back({method.key(), frame_in(frame)});
        }
    };
    return {{"press", press}, {"call", call}};
}

YamlEntry::Key parameters_key(Trial& trial) {
    return {"set", [&](const YamlEntry& entry) {
                for (const YamlEntry& parameter : entry.entries()) {
                    // A vector or a list may be written as YAML's own: [1, 0, 0].
                    trial.request.scenario.parameters[parameter.key()] =
                        joined(mapped(parameter.items(), &YamlEntry::text), ",");
                }
            }};
}

Keys csharp_keys(Trial& trial) {
    jobs::RunRequest& request = trial.request;
    const auto runtime = [&](const YamlEntry& entry) {
        using enum csharp::Runtime;
        request.csharp.runtime = entry.choice({"unity", "dotnet"}) == 0 ? unity : dotnet;
    };
    Keys keys{{"runtime", runtime}};
    append(keys,
           restricted(
               with_names(trial, {{"coroutine",
                                   [&](const YamlEntry& it) { request.coroutine = it.text(); }}}),
               Programs::without_main, request));
    append(keys,
           restricted(with_names(trial, input_keys(request.scenario)), Programs::none, request));
    return keys;
}

} // namespace

std::vector<YamlEntry::Key> trial_keys(Trial& trial, const Exercise& exercise) {
    using enum source::Language;
    jobs::RunRequest& request = trial.request;
    Keys keys = reference_keys(trial, exercise);
    append(keys, demand_keys(trial));
    append(keys, restricted(effect_keys(trial), Programs::none, request));
    append(keys,
           restricted(with_names(trial, {parameters_key(trial)}), Programs::without_main, request));
    append(keys, only_for(csharp, exercise, csharp_keys(trial)));
    append(keys, only_for(cpp, exercise, {{"sanitize", [&](const YamlEntry& it) {
                                               request.builds.sanitize = it.boolean();
                                           }}}));
    return keys;
}

} // namespace tracecmp::workshop
