#include "tools/prove/port/port_proof.hpp"

#include <algorithm>
#include <filesystem>
#include <future>
#include <set>

#include "tools/prove/mirror/mirror_check.hpp"
#include "tools/prove/port/aimed_scenarios.hpp"
#include "tools/prove/port/stops.hpp"
#include "tools/source/reach.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::prove {
namespace {

std::vector<Variation> variations_of(const trace::Scenario& first, int frame_count) {
    std::vector<Variation> all;
    const auto add = [&](const std::string& dt_text, std::vector<float> dt) {
        Variation variation{{}, first};
        // --seed takes any number that fits in 63 bits.
        variation.scenario.seed = (first.seed + 1 + all.size()) % (1ULL << 63U);
        variation.flags.emplace_back("--seed", std::to_string(variation.scenario.seed));
        if (!dt.empty()) {
            variation.scenario.dt = std::move(dt);
            variation.flags.emplace_back("--dt", dt_text);
        }
        all.push_back(std::move(variation));
    };
    add("", {});
    add("1/24", {1.0f / 24.0f});
    add("1/144", {1.0f / 144.0f});
    add("1/60,1/60,0.4", {1.0f / 60.0f, 1.0f / 60.0f, 0.4f});
    for (const int frame : std::set{std::min(frame_count, 2), (frame_count + 1) / 2}) {
        if (frame == first.stop_at) continue;
        all.push_back({{{"--stop-at", std::to_string(frame)}}, first});
        all.back().scenario.stop_at = frame;
    }
    return all;
}

Trial try_one(const std::vector<trace::Subject>& subjects, const Variation& variation,
              const trace::Criteria& criteria, Rehearsal& rehearsal) {
    const auto& [flags, scenario] = variation;
    Trial trial;
    try {
        rehearsal.handover_for(scenario);
    } catch (const Trouble&) {
        trial.flags = flags; // Here the script needs other arguments, or hangs.
        return trial;
    }
    trace::Comparison comparison =
        subjects::compare(subjects, scenario, subjects::Keep::every_frame, criteria);
    const bool only_stops_differ = explain_stops(comparison, subjects, rehearsal);
    trial = judged(std::move(comparison), only_stops_differ);
    trial.flags = flags;
    return trial;
}

} // namespace

Trial judged(trace::Comparison comparison, bool only_stops_differ) {
    const MirrorReport machines =
        check_ported_machines(comparison.traces[1].frames, comparison.traces[0].frames);
    Trial trial{.result =
                    comparison.equivalent() ? Trial::Result::agreed : Trial::Result::explained,
                .machine_steps = machines.steps,
                .machine_fault = machines.faults.empty() ? "" : machines.faults.front()};
    if (comparison.failed() || !machines.faults.empty() ||
        !(comparison.equivalent() || only_stops_differ))
        trial.result = Trial::Result::diverged;
    for (trace::Trace& trace : comparison.traces) trace.frames.clear();
    trial.comparison = std::move(comparison);
    return trial;
}

void pass_over_unported_statements(trace::Comparison& first, const Rehearsal& rehearsal) {
    std::optional<std::vector<trace::Unreached>>& missed = first.traces.front().not_reached;
    if (!missed) return;
    std::erase_if(*missed, [&](const trace::Unreached& place) {
        return !place.is_suspension &&
               rehearsal.lines_not_ported.contains(
                   {std::filesystem::path{place.path}.filename(), place.line});
    });
}

std::vector<Trial> further_trials(const std::vector<trace::Subject>& subjects,
                                  const trace::Comparison& first, Rehearsal& rehearsal) {
    trace::Scenario scenario = first.scenario;
    scenario.inspect = false;
    const std::vector<Variation> variations = variations_of(scenario, first.frame_count());
    std::vector<Trial> trials(variations.size());
    // Most of a trial's time goes to starting Mono, so two run at once.
    const auto try_every_other = [&](std::size_t start) {
        for (std::size_t i = start; i < variations.size(); i += 2)
            trials[i] = try_one(subjects, variations[i], first.criteria, rehearsal);
    };
    std::future<void> odd = std::async(std::launch::async, try_every_other, 1);
    try_every_other(0);
    odd.get();

    for (const Variation& aimed :
         aimed_scenarios(scenario, never_reached(first, trials), rehearsal))
        trials.emplace_back(try_one(subjects, aimed, first.criteria, rehearsal)).is_aimed = true;
    return trials;
}

std::vector<trace::Unreached> never_reached(const trace::Comparison& first,
                                            const std::vector<Trial>& trials) {
    std::vector missed = first.traces.front().not_reached.value_or(std::vector<trace::Unreached>{});
    for (const Trial& trial : trials) {
        if (trial.result == Trial::Result::not_run) continue;
        if (const auto& also = trial.comparison.traces.front().not_reached)
            missed = source::in_both(missed, *also);
    }
    return missed;
}

void keep_only_never_reached(trace::Comparison& first, const std::vector<Trial>& trials) {
    first.traces.front().not_reached = never_reached(first, trials);
    for (trace::Trace& port : first.traces | std::views::drop(1)) port.not_reached.reset();
}

} // namespace tracecmp::prove
