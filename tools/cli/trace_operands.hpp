// Operands that are saved traces, and what they say of how to run the other operands.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/cli/command.hpp"
#include "tools/trace/saved_trace.hpp"

namespace tracecmp::cli {

/// Where several files could answer a question, the first by name does, so the order of the
/// operands does not matter.
class TraceOperands {
public:
    /// Reads the files. Throws Trouble if one is no trace.
    explicit TraceOperands(const Invocation& invocation);

    [[nodiscard]] trace::SavedTraces& in(const std::string& file) { return files_.at(file); }

    /// False for an operand of another kind too.
    [[nodiscard]] bool is_program(const std::string& operand) const;

    [[nodiscard]] bool has_scenario() const;

    /// What runs beside a trace runs as the trace did, and for as long, unless a flag says not.
    [[nodiscard]] trace::Scenario scenario() const;

    [[nodiscard]] std::optional<std::string> file_recorded_on_dotnet() const;

private:
    std::map<std::string, trace::SavedTraces> files_;
};

} // namespace tracecmp::cli
