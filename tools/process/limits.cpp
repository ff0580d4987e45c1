#include "tools/process/child_process.hpp"

#include <optional>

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

} // namespace

Limits effect_limits() {
    const double mebibytes = limit_from("TRACECMP_MEMORY_MIB").value_or(1024.0);
    return {Seconds{limit_from("TRACECMP_FRAME_SECONDS").value_or(5.0)},
            static_cast<std::size_t>(mebibytes * 1024.0 * 1024.0)};
}

Seconds check_time() { return Seconds{limit_from("TRACECMP_CHECK_SECONDS").value_or(120.0)}; }

Seconds runaway_time() {
    return Seconds{
        limit_from("TRACECMP_RUNAWAY_SECONDS").value_or(0.8 * effect_limits().silence.count())};
}

} // namespace tracecmp::process
