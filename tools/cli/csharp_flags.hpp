// The flags that say how C# is compiled and run.
#pragma once

#include "tools/cli/command.hpp"
#include "tools/csharp/host.hpp"

namespace tracecmp::cli {

Flag runtime_flag();

/// From that flag and --csharp-debug. Throws Trouble for a runtime that there is not.
csharp::Options csharp_options_from(const Invocation& invocation);

} // namespace tracecmp::cli
