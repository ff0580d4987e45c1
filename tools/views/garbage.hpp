// Which lines allocate, and what.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

/// For each run on Mono: its lines, worst first, with their objects and the known causes. For
/// any run of C#: the calls that allocate in Unity and not here.
std::string allocating_lines(const trace::Comparison& comparison, const Terminal& terminal);

/// For each version of a script after the first: which allocations went, and which came.
std::string allocation_changes(const trace::Comparison& comparison, const Terminal& terminal);

/// "Fade.cs:12 in Run", or what is known in place of that. Not yet printable().
std::string place_caption(const trace::Site& site, const trace::Trace& trace);

/// One for each type, largest first, such as "1 × Coroutine (24 B, modelled)". Not yet printable().
std::vector<std::string> object_captions(const trace::Site& site,
                                         trace::Tally trace::Occurrences::* part);

/// One for each line that makes calls which allocate in Unity, up to a limit:
/// "Scan.cs:12 in Start: 9 × Debug.Log (size unknown)". Not yet printable().
std::vector<std::string> allocating_call_captions(const trace::Trace& trace);

/// By line number, what marks the lines of the run's source that allocate:
/// "+ allocates once: 1 × string (24 B)". Not yet printable().
std::multimap<int, std::string> line_captions(const trace::Trace& trace);

// garbage_advice.cpp

/// For each well-known way in which this line of C# makes garbage again and again: its name, and
/// the usual cure. What a line makes only once gets no advice.
std::vector<std::string> advice_for(const trace::Site& site);

} // namespace tracecmp::views
