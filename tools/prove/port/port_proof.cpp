#include "tools/prove/port/port_proof.hpp"

#include <algorithm>
#include <filesystem>
#include <future>
#include <set>

#include <fmt/ranges.h>

#include "tools/prove/mirror/mirror_check.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::prove {
namespace {

/// Another scenario than the first, and the flags that make it so.
struct Variation {
    FlagValues flags;
    trace::Scenario scenario;
};

constexpr int most_tries = 24;

/// Takes out of `missed` what this run of the script has reached. Says whether there was any.
bool drop_reached(std::vector<trace::Unreached>& missed, const trace::Trace& run) {
    if (!run.not_reached) return false;
    const std::set<trace::Unreached> left{run.not_reached->begin(), run.not_reached->end()};
    return std::erase_if(missed, [&](const auto& place) { return !left.contains(place); }) > 0;
}

std::vector<trace::Unreached> never_reached(const trace::Comparison& first,
                                            const std::vector<Trial>& trials) {
    std::vector missed = first.traces.front().not_reached.value_or(std::vector<trace::Unreached>{});
    for (const Trial& trial : trials) {
        if (trial.result != Trial::Result::not_run)
            drop_reached(missed, trial.comparison.traces.front());
    }
    return missed;
}

/// At once, for two frames on end, and after waits.
std::vector<int> frames_to_press(const trace::Scenario& scenario) {
    std::vector<int> frames{2, 3, 40, 130, 250};
    for (int& frame : frames) frame = std::min(frame, scenario.frame_limit);
    frames.erase(std::ranges::unique(frames).begin(), frames.end());
    return frames;
}

Variation with_aim(const trace::Scenario& first, const port::Aim& aim) {
    Variation aimed{{}, first};
    for (const auto& [name, value] : aim.values) {
        aimed.scenario.set_typed(name, value);
        aimed.flags.emplace_back("--set", fmt::format("{}={}", name, value));
    }
    const std::vector<int> frames = frames_to_press(first);
    for (const std::string& key : aim.keys) {
        append(aimed.scenario.presses[key], frames);
        aimed.flags.emplace_back("--press", fmt::format("{}@{}", key, fmt::join(frames, ",")));
    }
    return aimed;
}

/// Whether it only gives fields the values that they begin with anyway.
bool changes_nothing(const port::Aim& aim, const trace::Trace& first) {
    const std::vector<trace::Field>& fields = first.frames.front().script_at_start;
    return aim.keys.empty() && std::ranges::all_of(aim.values, [&](const auto& value) {
               const auto field = std::ranges::find(fields, value.first, &trace::Field::name);
               return field != fields.end() && to_text(field->value) == value.second;
           });
}

/// Tries the rehearsal's aims on top of `first`, and gives those that reach something of `missed`
/// that none before them has. It runs only the script, and at most `most_tries` times.
std::vector<Variation> aimed_scenarios(const trace::Scenario& first,
                                       std::vector<trace::Unreached> missed, Rehearsal& rehearsal) {
    std::vector<Variation> found;
    port::Aim last_found;
    int tries = 0;
    const auto reaches_more = [&](const port::Aim& aim) {
        if (missed.empty() || tries++ >= most_tries) return false;
        Variation aimed = with_aim(first, aim);
        try {
            const std::shared_ptr<const trace::Trace> trace = rehearsal.trace_of(aimed.scenario);
            if (trace->failed() || !drop_reached(missed, *trace)) return false;
        } catch (const Trouble&) {
            return false; // The script takes no such value, or now needs an argument.
        }
        found.push_back(std::move(aimed));
        last_found = aim;
        return true;
    };

    for (const port::Aim& aim : rehearsal.aims) {
        if (changes_nothing(aim, *rehearsal.trace_of(first))) continue;
        // A condition may lie behind the one that was last turned, or be shut off by that.
        port::Aim on_top = last_found;
        on_top.add(aim);
        if (!reaches_more(aim) && on_top != aim) reaches_more(on_top);
    }
    return found;
}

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

Trial try_one(const std::vector<subjects::Subject>& subjects, const Variation& variation,
              const trace::Criteria& criteria, Rehearsal& rehearsal) {
    const auto& [flags, scenario] = variation;
    try {
        rehearsal.handover_for(scenario);
    } catch (const Trouble&) {
        return {.flags = flags}; // Here the script needs other arguments, or hangs.
    }
    trace::Comparison comparison =
        subjects::compare(subjects, scenario, subjects::Keep::every_frame, criteria);
    const bool only_stops_differ = explain_stops(comparison, subjects, rehearsal);
    Trial trial = judged(std::move(comparison), only_stops_differ);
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
        return place.is_statement &&
               rehearsal.lines_not_ported.contains(
                   {std::filesystem::path{place.path}.filename(), place.line});
    });
}

std::vector<Trial> further_trials(const std::vector<subjects::Subject>& subjects,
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

void keep_only_never_reached(trace::Comparison& first, const std::vector<Trial>& trials) {
    first.traces.front().not_reached = never_reached(first, trials);
    for (trace::Trace& port : first.traces | std::views::drop(1)) port.not_reached.reset();
}

} // namespace tracecmp::prove
