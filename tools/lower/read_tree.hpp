// The tree as the C# host sends it. docs/internals/host.md has the format.
#pragma once

#include <vector>

#include "tools/lower/lowering.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::lower {

/// `points` are those of the file, by which its yields are numbered.
Method read_method(const trace::Json& json, const std::vector<trace::SuspensionPoint>& points);

Shape read_shape(const trace::Json& json);

} // namespace tracecmp::lower
