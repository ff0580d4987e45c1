#include "tools/csharp/host.hpp"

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
    // .NET
    {"Stack overflow.\n", "stack overflow"},
    {"Unhandled exception. ", ""},
    // Mono
    {"Stack overflow: IP", "stack overflow"},
    {"Stack overflow in unmanaged", "stack overflow"},
    {"\nUnhandled Exception:\n", ""},
    {"\n=================================================================\n\tNative Crash",
     "Mono crashed in native code; try --runtime dotnet"},
});

} // namespace

process::Fault without_crash_report(process::Fault fault) {
    // What is cut off is searched no more, so the report that comes first gives the cause.
    for (const auto& [begins, cause] : reports) {
        const std::size_t at = fault.printed.find(begins);
        if (at == std::string::npos) continue;
        const std::string rest = fault.printed.substr(at + begins.size());
        fault.cause = cause.empty() ? "Unhandled exception. " + rest.substr(0, rest.find('\n'))
                                    : std::string{cause};
        fault.printed.resize(at);
    }
    return fault;
}

} // namespace tracecmp::csharp
