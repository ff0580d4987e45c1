// The pages of a report. With --each, a file that cannot be run costs only its own page.
#include <map>
#include <set>

#include "tools/jobs/each.hpp"
#include "tools/jobs/jobs.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

std::vector<views::ReportedEffect> pages_of(const RunRequest& request, Notices& notices) {
    std::vector<views::ReportedEffect> pages;
    for (Selection& selection : value_of(select_each(request), notices))
        pages.push_back(value_of(report(std::move(selection)), notices));
    return pages;
}

class EachAlone {
public:
    EachAlone(const RunRequest& request, Notices& notices)
        : request_{request}, notices_{notices}, units_{units_of(request)} {
        check_flags_for_each(request, units_);
    }

    Report run() {
        for (const Unit& unit : units_) {
            if (!unit.is_helper) add(unit);
        }
        // A helper that no page has used is broken, or else it was not a helper after all.
        for (const Unit& unit : units_) {
            const std::string& name = unit.operand.name;
            if (unit.is_helper && !compiled_.contains(name) && !of_failures_.contains(name))
                add(unit);
        }

        Report all;
        for (const Operand& operand : request_.operands) {
            if (auto page = pages_.extract(operand.name))
                all.pages.push_back(std::move(page.mapped()));
            if (const auto failure = failures_.extract(operand.name)) {
                // Such as an abstract class with a coroutine: it has served its purpose.
                const bool has_helped = compiled_.contains(operand.name);
                (has_helped ? notices_ : all.failures).push_back(failure.mapped());
            }
        }
        return all;
    }

private:
    /// If it fails with its helpers it is tried without, since it may not need the one at fault.
    void add(const Unit& unit) {
        Notices notices;
        const std::optional<std::string> cause = try_to_add(unit, notices);
        Unit alone = unit;
        alone.helpers.clear();
        if (Notices of_retry; cause && !unit.helpers.empty() && !try_to_add(alone, of_retry)) {
            notices = of_retry;
        } else if (cause) {
            failures_[unit.operand.name] =
                fmt::format("{} has no page: {}", unit.operand.name, *cause);
            for (const Operand& helper : unit.helpers) of_failures_.insert(helper.name);
        }
        const std::string title = request_.title_of(unit.operand.name);
        for (const std::string& notice : notices)
            notices_.push_back(notice.contains(title) ? notice
                                                      : fmt::format("{}: {}", title, notice));
    }

    /// Gives the cause if it fails.
    std::optional<std::string> try_to_add(const Unit& unit, Notices& notices) {
        try {
            views::ReportedEffect page =
                std::move(pages_of(request_for(unit, units_, request_), notices).at(0));
            if (unit.operand.kind != Kind::effect)
                page.comparison.effect = request_.title_of(unit.operand.name);
            pages_.emplace(unit.operand.name, std::move(page));
        } catch (const Trouble& trouble) {
            return trouble.what();
        }
        for (const Operand& helper : unit.helpers) compiled_.insert(helper.name);
        return std::nullopt;
    }

    const RunRequest& request_;
    Notices& notices_;
    std::vector<Unit> units_;
    // These go by the operands' names.
    std::map<std::string, views::ReportedEffect> pages_;
    std::map<std::string, std::string> failures_;
    /// The helpers of the pages, and those of the failures.
    std::set<std::string> compiled_;
    std::set<std::string> of_failures_;
};

} // namespace

Result<Report> report_pages(const RunRequest& request) {
    return result_of([&](Notices& notices) {
        // Effects of the catalog have a page each anyway.
        if (request.runs_each_alone && !request.files().empty())
            return EachAlone{request, notices}.run();
        return Report{pages_of(request, notices)};
    });
}

} // namespace tracecmp::jobs
