// The trace in a few words, for a table cell or a status line. Nothing here is printable() yet.
#pragma once

#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"

namespace tracecmp::views {

/// "x=-0.8", "yaw=90": what `now` has that `before` had not. Numbers are rounded to seven digits.
std::vector<std::string> scene_changes(const trace::Scene& before, const trace::Scene& now);

/// What the step waits for ("frame", "0.5 s", "child"), or how it ended ("done", "threw").
std::string step_caption(const trace::Step& step);

/// As to_text(), with floats rounded to seven digits.
std::string short_text(const trace::Value& value);

/// One side of a difference, exactly. A side that lacks the value has "nothing".
std::string side_caption(const trace::Value& value);

/// "time scale 0.5", "period=2": whatever is not the default, apart from the dt.
std::vector<std::string> unusual_settings(const trace::Scenario& scenario);
/// "dt 1/60 s, time scale 0.5, period=2"
std::string scenario_caption(const trace::Scenario& scenario);

/// "2 (72 B)", "0", or for C# "72 B".
std::string tally_caption(const trace::Trace& trace, trace::Tally tally);

/// "log", "warning" or "error".
std::string_view log_word(const trace::LogEntry& line);
/// Its text, after its level if that is not plain.
std::string log_caption(const trace::LogEntry& line);

} // namespace tracecmp::views
