#include "tools/cli/trace_operands.hpp"

#include <algorithm>
#include <ranges>

#include "tools/cli/file_operands.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {
namespace {

trace::SavedTraces read_traces(const std::string& file) {
    const std::string text =
        source::as_text(source::read_user_file(file, source::most_trace_mebibytes), file);
    try {
        return trace::read_saved_traces(text);
    } catch (const Trouble& trouble) {
        throw Trouble{"cannot use {} as a trace: {}", file, trouble.what()};
    }
}

} // namespace

TraceOperands::TraceOperands(const Invocation& invocation) {
    for (const std::string& file : operands_of_kind(invocation, OperandKind::trace))
        files_[file] = read_traces(file);
}

bool TraceOperands::is_program(const std::string& operand) const {
    return files_.contains(operand) && files_.at(operand).are_programs();
}

bool TraceOperands::has_scenario() const {
    return std::ranges::any_of(files_ | std::views::values, [](const trace::SavedTraces& saved) {
        return saved.scenario.has_value();
    });
}

trace::Scenario TraceOperands::scenario() const {
    trace::Scenario scenario = usual_scenario();
    for (const trace::SavedTraces& saved : files_ | std::views::values) {
        if (!saved.scenario) continue;
        scenario = *saved.scenario;
        break;
    }
    for (const trace::SavedTraces& saved : files_ | std::views::values) {
        for (const trace::Trace& trace : saved.traces) {
            // One that a wait has taken past its own frame limit is run in that way again.
            const int length = static_cast<int>(trace.frames.size());
            if (length > (saved.scenario ? scenario.last_frame() : scenario.frame_limit))
                scenario.frame_limit = length;
        }
    }
    return scenario;
}

std::optional<std::string> TraceOperands::file_recorded_on_dotnet() const {
    const auto is_from_dotnet = [](const trace::Trace& trace) {
        return trace.style == trace::Style::csharp && trace.built_with.contains(", .NET ");
    };
    for (const auto& [file, saved] : files_) {
        if (std::ranges::any_of(saved.traces, is_from_dotnet)) return file;
    }
    return std::nullopt;
}

} // namespace tracecmp::cli
