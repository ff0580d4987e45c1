#pragma once

#include <vector>

#include "tools/jobs/sandboxed/warm_cache.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::workshop {

/// What makes a check in a sandbox as quick as one outside. It is for jobs::Sandboxed.
std::vector<jobs::WarmUp> warm_ups_of(const Course& course);

} // namespace tracecmp::workshop
