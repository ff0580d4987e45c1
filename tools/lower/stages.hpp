// The method after each pass, with a sentence on what the pass did to it.
#pragma once

#include "tools/lower/lowering.hpp"
#include "tools/lower/machine.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::lower {

Stage source_stage(const Function& iterator, const trace::Source& source);
Stage desugar_stage(const Method& before, const Method& after, FunctionId iterator);
Stage closures_stage(const Method& method, FunctionId iterator);
/// It needs only the lowering's points and transitions.
Stage analysis_stage(const Method& method, FunctionId iterator, const LiveRanges& ranges,
                     const Lowering& lowering);
Stage hoist_stage(const Hoisted& hoisted, FunctionId iterator);
Stage states_stage(const Machine& machine);

/// The machine, the method that makes it, and the closures. See Speller for the suffix.
Listing print_machine(const Machine& machine, const std::optional<std::string>& legal_suffix = {});

/// Marks each line that the stage before does not have. Spaces and braces do not count.
std::vector<Stage> with_changes_marked(std::vector<Stage> stages);

/// The method has been hoisted. Parameters come first, and then locals in the order of their
/// blocks.
std::vector<Fate> fates_of(const Method& method, FunctionId iterator, const LiveRanges& ranges);

} // namespace tracecmp::lower
