// Operands that are the user's own files, alone or beside effects of the catalog.
#pragma once

#include "tools/cli/selection.hpp"

namespace tracecmp::cli {

/// The subjects are in the order of the operands, so the first operand is the baseline. An effect
/// gives its lowered variant, unless flags ask for others. The .cs files make one subject
/// for each version of the script.
Selection select_files(const Invocation& invocation);

} // namespace tracecmp::cli
