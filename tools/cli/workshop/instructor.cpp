// What an instructor does with a course, and with the folders of a class.
#include <algorithm>
#include <list>

#include <nlohmann/json.hpp>

#include "tools/cli/workshop/actions.hpp"
#include "tools/cli/workshop/checks_apart.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"
#include "tools/workshop/new_exercise.hpp"

namespace tracecmp::cli::workshop_command {
namespace {

using workshop::FolderStatus;
using workshop::Outcome;

/// The folders of a class, with the outcomes that need no run, and the attempts that need one.
class ClassRoll {
public:
    /// A folder that cannot be opened gets its error, and stops nothing.
    void add(const std::string& path, const workshop::CourseChoice& instead) {
        FolderStatus& status = statuses_.emplace_back(path);
        try {
            const workshop::Folder& folder =
                folders_.emplace_back(workshop::Folder::open(path, instead));
            for (const workshop::Exercise& exercise : folder.course().exercises) {
                const auto standing = standing_at_a_glance(exercise, folder);
                status.outcomes.push_back(
                    {exercise.name, standing.value_or(workshop::Standing::not_yet)});
                if (!standing)
                    attempts_.push_back(
                        {folder.course().place, &exercise, folder.file_of(exercise)});
            }
        } catch (const std::runtime_error& trouble) {
            status.error = trouble.what();
        }
    }

    /// Runs the attempts. Until then, they are the outcomes that say "not yet".
    [[nodiscard]] std::vector<FolderStatus> checked() && {
        const std::vector<Outcome> outcomes = check_apart(attempts_);
        auto next = outcomes.begin();
        for (FolderStatus& status : statuses_) {
            for (Outcome& outcome : status.outcomes) {
                if (outcome.standing == workshop::Standing::not_yet) outcome = *next++;
            }
        }
        return std::move(statuses_);
    }

private:
    /// A list, because the attempts point into them.
    std::list<workshop::Folder> folders_;
    std::vector<FolderStatus> statuses_;
    std::vector<Attempt> attempts_;
};

bool has_trouble(const FolderStatus& folder) {
    return !folder.error.empty() || !std::ranges::all_of(folder.outcomes, &Outcome::was_judged);
}

} // namespace

Status new_exercise(const Request& request) {
    const std::string& course = request.operands.front();
    for (const std::string& file :
         workshop::add_exercise(course, request.operands.back(), request.is_program))
        request.say("wrote " + file);
    print("\n");
    request.say("Its starter fails, and its solution passes. Make them your own, and then run:");
    print(fmt::format("  tracecmp workshop verify {}\n", printable(for_a_shell(course))));
    return Status::ok;
}

Status verify(const Request& request) {
    const workshop::Course course =
        workshop::open_course({request.operands.front(), request.course.track});
    if (course.exercises.empty()) {
        throw Trouble{"{0} has no exercise to verify: `tracecmp workshop new {0} NAME` adds one",
                      course.place};
    }
    std::vector<Attempt> attempts;
    for (const workshop::Exercise& exercise : course.exercises) {
        for (const std::string& text : {exercise.starter, exercise.solution})
            attempts.push_back({course.place, &exercise, file_holding(text, exercise)});
    }
    const std::vector<Outcome> outcomes = check_apart(attempts);
    std::vector<workshop::Verification> all;
    for (std::size_t i = 0; i < outcomes.size(); i += 2)
        all.push_back({outcomes[i], outcomes[i + 1]});

    print(request.is_json ? trace::json_text(verification_json(all)) + '\n'
                          : verification_table(all, request.terminal));
    return std::ranges::all_of(all, &workshop::Verification::is_sound) ? Status::ok
                                                                       : Status::diverged;
}

Status status(const Request& request) {
    // A fault in the instructor's own course is told once, and not for each folder.
    if (request.course.place) workshop::open_course(request.course);
    ClassRoll roll;
    for (const std::string& path : request.operands) roll.add(path, request.course);
    const std::vector<FolderStatus> folders = std::move(roll).checked();
    print(request.is_json ? trace::json_text(status_json(folders)) + '\n'
                          : status_table(folders, request.terminal));
    return std::ranges::any_of(folders, has_trouble) ? Status::trouble : Status::ok;
}

} // namespace tracecmp::cli::workshop_command
