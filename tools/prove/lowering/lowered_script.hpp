// The iterators of a C# file, lowered by tools/lower and held against Roslyn's own classes.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "tools/lower/lowering.hpp"
#include "tools/subjects/script_subject.hpp"

namespace tracecmp::prove {

/// Lets a test spoil a lowering before it is checked.
using Tampering = std::function<void(lower::Lowering&)>;

/// The first file's iterators, or with a `coroutine` those of that name. The other files are
/// classes that it needs. The scenario is for the run that checks each one. Throws Trouble if the
/// file cannot be parsed, or has no such iterator.
lower::LoweredFile lowered_script(const std::vector<std::filesystem::path>& files,
                                  const subjects::ScriptOptions& options,
                                  const trace::Scenario& scenario, const Tampering& tamper = {});

} // namespace tracecmp::prove
