// Reads a lowered state machine through its fields() table.
#pragma once

#include <string>
#include <string_view>

#include "coroutines/unity/plain_value.hpp"
#include "lowered/runtime/enumerator.hpp"
#include "tools/inspect/memory.hpp"
#include "tools/record/recorder.hpp"
#include "tools/trace/layout.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::record {

/// Fills in the step's state, current and fields, as the C# host does by reflection. `script` is
/// the name of the C# class that `this` would be.
void read_fields(const lowered::IEnumerator& machine, std::string_view script, trace::Step& step);

/// The above after every step, with the coroutine's name and the line that stored its state.
BodyReader machine_reader(const trace::Source& source, std::string script);

/// A field of a ported script or machine, as a trace holds it.
trace::Value traced(const unity::PlainValue& value);

/// "<Jab>d__1" gives "Jab". An effect's own method is called Run, and goes by its script's name.
std::string method_name(std::string_view type, std::string_view script);

/// Where its fields lie in `block`, which is the memory that it was made in.
trace::Layout machine_layout(const lowered::Object& machine, inspect::Block block,
                             std::string name);

} // namespace tracecmp::record
