#include "tools/prove/port/aimed_scenarios.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/ranges.h>

#include "tools/source/reach.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::prove {
namespace {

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
        std::ranges::copy(frames, std::back_inserter(aimed.scenario.presses[key]));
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

} // namespace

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
            if (trace->failed() || !trace->not_reached) return false;
            const std::size_t before = missed.size();
            missed = source::in_both(missed, *trace->not_reached);
            if (missed.size() == before) return false;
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

} // namespace tracecmp::prove
