#include "tools/jobs/sandboxed/warm_ups.hpp"

#include <algorithm>

namespace tracecmp::jobs {

std::vector<SandboxJob> warm_ups_for(const SandboxJob& job) {
    const auto is_csharp = [](const std::string& word) { return word.ends_with(".cs"); };
    if (std::ranges::none_of(job.arguments, is_csharp)) return {};
    return usual_warm_ups();
}

std::vector<SandboxJob> usual_warm_ups() {
    return {{.arguments = {"TimeWarp", "--csharp"}},
            {.arguments = {"TimeWarp", "--csharp", "--runtime", "dotnet"}}};
}

} // namespace tracecmp::jobs
