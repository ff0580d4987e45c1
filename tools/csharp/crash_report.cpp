#include "tools/csharp/crash_report.hpp"

#include <array>
#include <string_view>

namespace tracecmp::csharp {
namespace {

struct Report {
    std::string_view begins;
    /// Empty for an exception, which the report names next.
    std::string_view cause;
};

constexpr auto reports = std::to_array<Report>({
    {"Stack overflow.", "stack overflow"}, // .NET
    {"Unhandled exception. ", ""},         // .NET
    {"Stack overflow", "stack overflow"},  // Mono
    {"\nUnhandled Exception:\n", ""},      // Mono
    {"\n=========================", "Mono crashed in native code"},
});

} // namespace

process::Fault without_crash_report(process::Fault fault) {
    for (const auto& [begins, cause] : reports) {
        const std::size_t at = fault.printed.find(begins);
        if (at == std::string::npos) continue;
        const std::string rest = fault.printed.substr(at + begins.size());
        fault.cause = cause.empty() ? "Unhandled exception. " + rest.substr(0, rest.find('\n'))
                                    : std::string{cause};
        fault.printed.resize(at);
        break;
    }
    return fault;
}

} // namespace tracecmp::csharp
