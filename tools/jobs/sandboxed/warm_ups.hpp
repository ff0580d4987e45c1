// The warm-ups that do not depend on a course. warm_cache.hpp says what a warm-up is.
#pragma once

#include <vector>

#include "tools/jobs/sandboxed/job.hpp"

namespace tracecmp::jobs {

struct NeededWarmUps {
    /// For the precompiled headers, the plugin and the C# hosts. There are only a few dozen.
    std::vector<SandboxJob> general;
    /// For a program's own list of standard headers. There is no end of such lists, and each takes
    /// room in the cache.
    std::vector<SandboxJob> particular;
};

/// A job only chooses among our words and files. Nothing that it has made up gets into a warm-up.
/// A wrong choice costs only time, so its command line is not checked here.
NeededWarmUps warm_ups_for(const SandboxJob& job);

/// Those for the jobs that a class is likely to send, the likeliest first.
std::vector<SandboxJob> usual_warm_ups();

} // namespace tracecmp::jobs
