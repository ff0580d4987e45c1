#include "tools/cli/csharp_flags.hpp"

#include "tools/support/names.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {

Flag runtime_flag() {
    return {"--runtime", "NAME",
            "unity or dotnet. The first compiles C# 9 and runs it on Mono, and is the default for "
            "--csharp and for scripts that use UnityEngine. The second is the newest C# on .NET."};
}

csharp::Options csharp_options_from(const Invocation& invocation) {
    csharp::Options options;
    if (invocation.has("--csharp-debug")) options.optimize = csharp::Optimize::off;
    if (const auto name = invocation.value("--runtime")) {
        if (name != "unity" && name != "dotnet") {
            throw Trouble{"--runtime cannot be '{}': {}", *name,
                          suggestion(*name, {"unity", "dotnet"})};
        }
        options.runtime = name == "unity" ? csharp::Runtime::unity : csharp::Runtime::dotnet;
    }
    return options;
}

} // namespace tracecmp::cli
