// Operands that are saved traces, and what they say of how to run the other operands.
#include <algorithm>
#include <ranges>

#include "tools/jobs/operands.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/subject.hpp"
#include "tools/views/captions.hpp"

namespace tracecmp::jobs {
namespace {

trace::Scenario recorded_scenario(const std::map<std::string, trace::SavedTraces>& files) {
    trace::Scenario scenario = usual_scenario();
    for (const trace::SavedTraces& saved : files | std::views::values | std::views::reverse)
        scenario = saved.scenario.value_or(scenario);
    for (const trace::SavedTraces& saved : files | std::views::values) {
        for (const trace::Trace& trace : saved.traces) {
            // One that a wait has taken past its own frame limit is run in that way again.
            const int length = static_cast<int>(trace.frames.size());
            if (length > (saved.scenario ? scenario.last_frame() : scenario.frame_limit))
                scenario.frame_limit = length;
        }
    }
    return scenario;
}

/// A stored trace names its runtime only in this text.
bool is_from_dotnet(const trace::Trace& trace) {
    return trace.style == trace::Style::csharp && trace.built_with.contains(", .NET ");
}

} // namespace

SavedTraces::SavedTraces(const Names& files) {
    for (const std::string& file : files) {
        const std::string text = source::read_source(file, source::most_trace_mebibytes).text;
        try {
            files_[file] = trace::read_saved_traces(text);
        } catch (const Trouble& trouble) {
            throw Trouble{"cannot use {} as a trace: {}", file, trouble.what()};
        }
    }
}

bool SavedTraces::is_program(const std::string& file) const {
    return files_.at(file).traces.front().is_program();
}

bool SavedTraces::has_scenario() const {
    return std::ranges::any_of(files_,
                               [](const auto& it) { return it.second.scenario.has_value(); });
}

void SavedTraces::set_up(Draft& draft) const {
    draft.scenario = draft.request.scenario.applied_to(recorded_scenario(files_));
    // The runtime matters, because Mono and .NET print some numbers differently.
    if (draft.csharp.runtime || !draft.request.runs_csharp()) return;
    for (const auto& [file, saved] : files_) {
        if (std::ranges::none_of(saved.traces, is_from_dotnet)) continue;
        draft.notices.push_back(
            file + " was recorded on .NET, so C# runs there too; --runtime unity changes that");
        draft.csharp.runtime = csharp::Runtime::dotnet;
        return;
    }
}

void SavedTraces::add_to(Draft& draft, const std::string& file) {
    std::vector<trace::Trace>& traces = files_.at(file).traces;
    const std::string name = draft.add_title(file);
    const std::string then =
        views::scenario_caption(files_.at(file).scenario.value_or(draft.scenario));
    if (const std::string now = views::scenario_caption(draft.scenario); then != now) {
        draft.notices.push_back(fmt::format(
            "{}: it was recorded with other settings: {}; this run has {}", name, then, now));
    }

    for (std::size_t i = 0; i < traces.size(); ++i) {
        const std::string variant = traces[i].name.empty() ? std::to_string(i + 1) : traces[i].name;
        if (traces[i].source.path.empty()) traces[i].source.path = file;
        draft.add(subjects::saved_subject(std::move(traces[i])),
                  traces.size() == 1 ? name : fmt::format("{}:{}", name, variant));
    }
}

} // namespace tracecmp::jobs
