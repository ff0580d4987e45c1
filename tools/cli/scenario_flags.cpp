#include <cmath>

#include "tools/cli/run_flags.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {
namespace {

int parse_frame(std::string_view flag, std::string_view text) {
    return static_cast<int>(parse_integer(flag, text, 1, trace::Scenario::most_frames));
}

std::vector<float> parse_dt(std::string_view list) {
    std::vector<float> all;
    for (const std::string_view item : split_list(list)) {
        const auto dt = parse_float(item);
        if (!dt || !std::isfinite(*dt) || *dt <= 0.0f) {
            throw Trouble{
                "--dt must be a number of seconds above 0, such as 0.02 or 1/50, not '{}'{}", item,
                decimal_point_hint(list)};
        }
        all.push_back(*dt);
    }
    return all;
}

std::map<std::string, std::vector<int>> parse_presses(const Words& presses) {
    std::map<std::string, std::vector<int>> frames;
    for (const std::string& press : presses) {
        const std::size_t at = press.rfind('@');
        if (at == 0 || at == std::string::npos)
            throw Trouble{"--press takes KEY@FRAMES, as in --press f@3,6, not '{}'", press};
        for (const std::string_view frame : split_list(std::string_view{press}.substr(at + 1)))
            frames[press.substr(0, at)].push_back(parse_frame("a frame of --press", frame));
    }
    return frames;
}

std::vector<trace::Scenario::Call> parse_calls(const Words& texts) {
    std::vector<trace::Scenario::Call> calls;
    for (const std::string_view text : texts) {
        const std::size_t at = text.rfind('@');
        std::string method{trimmed(text.substr(0, at))};
        if (method.ends_with("()")) method.resize(method.size() - 2);
        if (method.empty() || method.contains('(')) {
            throw Trouble{"--call takes METHOD or METHOD@FRAMES, as in --call Open@3, not '{}'; "
                          "--set gives its arguments",
                          text};
        }
        for (const std::string_view frame :
             split_list(at == std::string_view::npos ? "1" : text.substr(at + 1)))
            calls.push_back({method, parse_frame("a frame of --call", frame)});
    }
    return calls;
}

std::map<std::string, std::string> parse_settings(const Words& settings) {
    std::map<std::string, std::string> values;
    for (const std::string& setting : settings) {
        const std::size_t equals = setting.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw Trouble{"--set takes NAME=VALUE, as in --set period=0.5, not '{}'", setting};
        values[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
    return values;
}

} // namespace

Flags scenario_flags(jobs::ScenarioChanges& scenario) {
    return {
        {"--frames", "N",
         "Stop after this many frames, or turns of a program. Default: 300, or up to 10,000 for a "
         "first long wait.",
         [&](const Values& it) { scenario.frame_limit = parse_frame(it.flag, it.last()); },
         scopes::anything},
        {"--dt", "SECONDS",
         "Real time per frame: 0.02, 1/50, or a list that repeats, such as 1/60,1/60,0.4. Default: "
         "1/60.",
         [&](const Values& it) { scenario.dt = parse_dt(it.last()); }, scopes::effects},
        {"--time-scale", "X", "Time.timeScale at the start. Default: 1.",
         [&](const Values& it) {
             scenario.time_scale =
                 it.number("a number from 0 to 100", trace::Scenario::largest_time_scale);
         },
         scopes::effects},
        {"--stop-at", "FRAME", "Stop the effect's coroutine in that frame's Update.",
         [&](const Values& it) { scenario.stop_at = parse_frame(it.flag, it.last()); },
         scopes::effects},
        {"--seed", "N", "The seed of Random. Default: 1.",
         [&](const Values& it) { scenario.seed = it.integer(0); }, scopes::effects},
        {"--set", "NAME=VALUE", "Set a parameter. May be repeated.",
         [&](const Values& it) { scenario.parameters = parse_settings(it.all); },
         scopes::parameters}};
}

Flags input_flags(jobs::ScenarioChanges& scenario) {
    return {{"--press", "KEY@FRAMES",
             "Press a key for a .cs file in those frames, as in f@3,6. May be repeated.",
             [&](const Values& it) { scenario.presses = parse_presses(it.all); },
             scopes::script_or_port},
            {"--call", "METHOD[@FRAME]",
             "Call a method of a .cs file in that frame, or in frame 1. May be repeated.",
             [&](const Values& it) { scenario.calls = parse_calls(it.all); },
             scopes::script_or_port},
            {"--follow-update", "",
             "Go on after a script's last coroutine, for as long as it has an Update.",
             sets(scenario.follows_update, true), scopes::script_or_port}};
}

} // namespace tracecmp::cli
