// Runs tracecmp on other people's files, each time in a fresh sandbox. A job sees the toolchains,
// the program, its own files, and what sandboxed/warm_cache.hpp has made ready for it. It can keep
// nothing.
#pragma once

#include <filesystem>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "tools/jobs/sandboxed/job.hpp"
#include "tools/jobs/sandboxed/warm_cache.hpp"
#include "tools/process/sandbox.hpp"

namespace tracecmp::jobs {

/// The job chose all of this, so `out` and `err` may hold any bytes.
struct SandboxResult {
    int status = 0;
    std::string out;
    std::string err;
    /// With a cap the status is 2, and `err` ends with a sentence that names it and its size.
    std::optional<process::Cap> cap;
};

class Sandboxed {
public:
    /// `program` is bin/tracecmp. No job sees the `hidden` folders, such as the class's, wherever
    /// they lie. It may install bubblewrap. Throws Trouble, which says how to allow it, if no
    /// sandbox can be made.
    explicit Sandboxed(const std::filesystem::path& program,
                       std::vector<std::filesystem::path> hidden = {},
                       const process::Caps& caps = process::job_caps());

    /// Installs the toolchains that are missing, since a job cannot. It gives a sentence for each
    /// that cannot be had, and jobs that need none of those still run. Call it before the first
    /// job.
    static std::vector<std::string> prepare();

    /// Such as those for a course's checks. Call it before the first job.
    void add_warm_ups(const std::vector<WarmUp>& more);

    /// Does now the warm-ups that the first jobs would wait for. On a new machine that takes
    /// minutes, and jobs may run meanwhile. It gives a sentence for each that failed.
    std::vector<std::string> warm_up(const std::stop_token& stop = {}) const;

    /// Several threads may call it at once. Throws Trouble for a fault of the machine.
    [[nodiscard]] SandboxResult run(const SandboxJob& job) const;

private:
    [[nodiscard]] process::SandboxLaunch launch_of(const SandboxJob& job) const;
    [[nodiscard]] std::vector<SandboxJob> warm_ups_to_do(const SandboxJob& job) const;

    std::vector<WarmUp> added_warm_ups_;
    mutable WarmCache warm_cache_;

    mutable std::mutex mutex_;
    /// What every job's launch begins with. The toolchains are added for the first job.
    mutable process::SandboxLaunch common_;
    mutable bool has_toolchains_ = false;
    mutable std::vector<SandboxJob> particular_warm_ups_;
};

} // namespace tracecmp::jobs
