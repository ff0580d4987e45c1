// The warm-ups that do not depend on a course. warm_cache.hpp says what a warm-up is.
#pragma once

#include <vector>

#include "tools/jobs/sandboxed/job.hpp"

namespace tracecmp::jobs {

/// What a job says only chooses among ours. None of its text gets into them.
std::vector<SandboxJob> warm_ups_for(const SandboxJob& job);

/// Those for the jobs that a class is likely to send, the likeliest first.
std::vector<SandboxJob> usual_warm_ups();

} // namespace tracecmp::jobs
