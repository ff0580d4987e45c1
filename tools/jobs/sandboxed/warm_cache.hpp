// A job can keep nothing, so left alone it would build the precompiled headers and the C# host each
// time. Yet it may not see the whole cache, which also holds what the instructor has compiled.
//
// So a *warm-up* goes first: a job like it, made only of our own files or the course's. That one
// may write to the real cache, and a log is kept of the folders that it asks for. The job is then
// shown just those, read-only. The log is cached too, so a warm-up runs once for each build.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "tools/jobs/sandboxed/job.hpp"
#include "tools/process/sandbox.hpp"

namespace tracecmp::jobs {

struct WarmUp {
    /// It is trusted, so nothing in it may come from a job.
    SandboxJob job;
    std::function<bool(const SandboxJob&)> is_needed_by;
    /// Whether it is worth doing before a job needs it.
    bool is_likely = true;
};

struct Warmth {
    std::vector<std::filesystem::path> folders;
    /// Why the warm-up did not get to its end, if it did not.
    std::string failure;
};

class WarmCache {
public:
    /// Runs the warm-up, unless all that it left is still there. Several threads may call it at
    /// once.
    Warmth warmed_by(const process::SandboxLaunch& warm_up, const std::stop_token& stop = {});

private:
    Warmth find_or_run(const std::string& key, const process::SandboxLaunch& warm_up,
                       const std::stop_token& stop);

    std::mutex mutex_;
    /// By their keys. The next process tries them again, but this one does not.
    std::map<std::string, Warmth> failed_;
};

} // namespace tracecmp::jobs
