#include <algorithm>
#include <ranges>

#include "tools/jobs/jobs.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

using prove::Trial;

/// The script, and then its three ports.
Selection select_ports(RunRequest request, Notices& notices) {
    if (exists(request.port_folder) && !is_directory(request.port_folder))
        throw Trouble{"cannot write to {}: it is not a folder", request.port_folder.string()};
    if (request.builds.all().size() > 1) throw Trouble{"port takes one --compiler and one --opt"};
    request.variants = {"csharp", "lowered", "generator", "awaitable"};
    Selection selection = select(request, notices);
    if (selection.subjects.size() != request.variants.size())
        throw Trouble{"port takes one script, but these files are two versions of one"};
    return selection;
}

/// Gives their paths.
Names write_ports(const Selection& selection, const std::filesystem::path& folder) {
    std::vector<NewFile> files;
    for (const subjects::Subject& subject : selection.subjects | std::views::drop(1))
        files.push_back({subject.source.path, subject.source.text});
    create_directories(folder);
    create_files(files);
    return mapped(files, &NewFile::name);
}

} // namespace

bool Ported::is_faithful() const {
    return first.result == Trial::Result::agreed &&
           !std::ranges::contains(further, Trial::Result::diverged, &Trial::result);
}

Result<Ported> port_script(const CompareRequest& request) {
    return result_of([&](Notices& notices) {
        Selection selection = select_ports(request, notices);
        selection.scenario.inspect = request.inspect;
        selection.criteria.needs_every_statement = true;
        Ported ported{write_ports(selection, request.port_folder),
                      run(selection, subjects::Keep::every_frame, notices)};

        ported.origins = selection.origins;
        trace::Comparison& comparison = ported.comparison;
        pass_over_unported_statements(comparison, *selection.rehearsal);
        ported.first = prove::judged(comparison);
        if (ported.is_faithful())
            ported.further = further_trials(selection.subjects, comparison, *selection.rehearsal);
        if (request.keep == subjects::Keep::totals_only) comparison = ported.first.comparison;
        keep_only_never_reached(comparison, ported.further);
        // Strictness is judged last, when the further trials have reached what they can.
        if (ported.is_faithful()) note_strictness(comparison, notices);
        return ported;
    });
}

} // namespace tracecmp::jobs
