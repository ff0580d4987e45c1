// What a job is given of the machine.
#pragma once

#include <filesystem>

#include "tools/process/sandbox.hpp"

namespace tracecmp::jobs {

/// Enough for `program` to start, and to run the catalog.
void show_program(const std::filesystem::path& program, process::SandboxLaunch& launch);

/// Each toolchain that this process finds, so that the job finds the same. It installs none.
void show_toolchains(process::SandboxLaunch& launch);

} // namespace tracecmp::jobs
