#include "tools/process/child_process.hpp"

#include <optional>
#include <utility>

#include "tools/process/sandbox.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::process {
namespace {

std::optional<double> limit_from(const char* variable) {
    constexpr float largest = 1'000'000.0f;
    const std::string text = environment(variable);
    if (text.empty()) return std::nullopt;
    const std::optional<float> number = parse_float(text);
    if (number && *number > 0.0f && *number <= largest) return *number;
    throw Trouble{"{} must be a number above 0 and at most 1,000,000, not '{}'", variable, text};
}

constexpr double mebibyte = 1024.0 * 1024.0;

/// The variable counts in units of that size.
void take_limit(const char* variable, double unit, std::size_t& limit) {
    if (const auto number = limit_from(variable)) limit = static_cast<std::size_t>(*number * unit);
}

std::string in_mebibytes(std::size_t bytes) {
    return fmt::format("{:g} MiB", static_cast<double>(bytes) / mebibyte);
}

} // namespace

Limits effect_limits() {
    const double mebibytes = limit_from("TRACECMP_MEMORY_MIB").value_or(1024.0);
    return {Seconds{limit_from("TRACECMP_FRAME_SECONDS").value_or(5.0)},
            static_cast<std::size_t>(mebibytes * mebibyte)};
}

Seconds check_time() { return Seconds{limit_from("TRACECMP_CHECK_SECONDS").value_or(120.0)}; }

Seconds runaway_time() {
    return Seconds{
        limit_from("TRACECMP_RUNAWAY_SECONDS").value_or(0.8 * effect_limits().silence.count())};
}

Caps job_caps() {
    Caps caps;
    caps.time = Seconds{limit_from("TRACECMP_JOB_SECONDS").value_or(caps.time.count())};
    take_limit("TRACECMP_JOB_MEMORY_MIB", mebibyte, caps.memory_bytes);
    take_limit("TRACECMP_JOB_PROCESSES", 1.0, caps.processes);
    take_limit("TRACECMP_JOB_DISK_MIB", mebibyte, caps.disk_bytes);
    take_limit("TRACECMP_JOB_FILES", 1.0, caps.files);
    take_limit("TRACECMP_JOB_OUTPUT_MIB", mebibyte, caps.output_bytes);
    return caps;
}

std::string explain(Cap cap, const Caps& caps) {
    const auto at = [](std::string_view name, const std::string& size) {
        return fmt::format("the job was stopped at its cap on {}, which is {}", name, size);
    };
    switch (cap) {
    case Cap::time: return at("time", fmt::format("{:g} s", caps.time.count()));
    case Cap::memory: return at("memory", in_mebibytes(caps.memory_bytes));
    case Cap::processes: return at("processes and threads", fmt::to_string(caps.processes));
    case Cap::disk:
        return at("disk space",
                  fmt::format("{} or {} files", in_mebibytes(caps.disk_bytes), caps.files));
    case Cap::output: return at("output", in_mebibytes(caps.output_bytes));
    }
    std::unreachable();
}

} // namespace tracecmp::process
