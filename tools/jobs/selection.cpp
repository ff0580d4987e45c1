#include "tools/jobs/selection.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "tools/catalog/catalog.hpp"
#include "tools/jobs/jobs.hpp"
#include "tools/jobs/operands.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::jobs {
namespace {

Selection without_subjects(const RunRequest& request) {
    request.validate();
    Selection selection{.has_files = !request.files().empty(),
                        .scenario = request.scenario.applied_to(usual_scenario()),
                        .criteria = request.criteria,
                        .budget = request.budget,
                        .csharp = request.csharp};
    selection.criteria.chose_frame_limit = request.scenario.frame_limit.has_value();
    for (const std::string& name :
         request.operands.empty() ? catalog::effect_names() : request.named(Kind::effect))
        selection.effects.push_back(&catalog::find_effect(name));
    return selection;
}

void add_effects_and_scripts(Draft& draft, SavedTraces& saved) {
    Scripts scripts{draft, saved.has_scenario()};
    for (const auto& [kind, name] : draft.request.operands) {
        switch (kind) {
        case Kind::effect: add_effect(draft, catalog::find_effect(name)); break;
        case Kind::csharp: scripts.add(name); break;
        case Kind::cpp: add_cpp_effect(draft, name); break;
        case Kind::trace: saved.add_to(draft, name); break;
        }
    }
    for (const std::string& version : draft.request.versions) scripts.add(version);
    scripts.note_files_not_run();
    check_parameters(draft);
}

/// The subjects are in the order of the operands. Traces are read first, because they are quick to
/// refuse and say how to run the rest.
Selection select_files(Selection selection, const RunRequest& request, Notices& notices) {
    Draft draft{std::move(selection), request, notices};
    SavedTraces saved{request.named(Kind::trace)};
    saved.set_up(draft);
    if (const Names programs = programs_among(request, saved); !programs.empty()) {
        for (const Operand& operand : request.operands) {
            if (operand.kind == Kind::trace)
                saved.add_to(draft, operand.name);
            else
                add_program(draft, operand, programs);
        }
    } else {
        add_effects_and_scripts(draft, saved);
    }

    for (const subjects::Subject& subject : draft.subjects) {
        if (!draft.origins.contains(subject.name)) request.note_diagnostics(subject.diagnostics);
    }
    draft.title = draft.titles.front();
    if (const auto others = draft.titles | std::views::drop(1); !others.empty())
        draft.title += fmt::format(" against {}", fmt::join(others, ", "));
    return std::move(static_cast<Selection&>(draft));
}

} // namespace

Names Selection::lessons() const { return mapped(effects, &catalog::Effect::lesson); }

void Selection::add(subjects::Subject subject, const std::string& name) {
    if (std::ranges::contains(subjects, name, &subjects::Subject::name))
        throw Trouble{"{} is named twice", name};
    subjects.emplace_back(std::move(subject)).name = name;
}

std::string Draft::add_title(const std::string& file) {
    return titles.emplace_back(request.title_of(file));
}

Selection select(const RunRequest& request, Notices& notices) {
    if (request.operands.empty())
        throw Trouble{"name an effect, such as TimeWarp; see `tracecmp list` or `tracecmp --help`"};
    const Selection empty = without_subjects(request);
    if (empty.has_files) return select_files(empty, request, notices);
    return empty.effects.size() > 1 ? side_by_side(empty, request) : each_alone(empty, request)[0];
}

Result<std::vector<Selection>> select_each(const RunRequest& request) {
    return result_of([&](Notices& notices) {
        const Selection empty = without_subjects(request);
        return empty.has_files ? std::vector{select_files(empty, request, notices)}
                               : each_alone(empty, request);
    });
}

} // namespace tracecmp::jobs
