// What a job is given of the machine.
#pragma once

#include <filesystem>
#include <vector>

#include "tools/jobs/sandboxed/job.hpp"
#include "tools/process/sandbox.hpp"

namespace tracecmp::jobs {

/// Enough for `program` to start, and to run the catalog.
void show_program(const std::filesystem::path& program, process::SandboxLaunch& launch);

/// Each toolchain that this process finds, so that the job finds the same. It installs none.
void show_toolchains(process::SandboxLaunch& launch);

process::SandboxLaunch launch_of(const SandboxJob& job, process::SandboxLaunch common);

} // namespace tracecmp::jobs
