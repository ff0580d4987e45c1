// What an instructor does with a course, and with the folders of a class.
#include <algorithm>
#include <list>
#include <ranges>

#include <nlohmann/json.hpp>

#include "tools/cli/handout/handout.hpp"
#include "tools/cli/workshop/actions.hpp"
#include "tools/cli/workshop/child_checks.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"
#include "tools/workshop/class_layout.hpp"
#include "tools/workshop/new_exercise.hpp"

namespace tracecmp::cli::workshop_command {
namespace {

using workshop::FolderStatus;
using workshop::Outcome;

/// A folder that cannot be opened gets its error, and stops nothing.
std::vector<FolderStatus> statuses_of(const Words& paths, const workshop::CourseChoice& instead) {
    std::vector<FolderStatus> statuses(paths.size());
    std::list<workshop::Folder> folders; // A list, because the attempts point into them.
    std::vector<Attempt> attempts;
    std::vector<Outcome*> cells_of_attempts;
    for (auto&& [status, path] : std::views::zip(statuses, paths)) {
        status.path = path;
        try {
            folders.push_back(workshop::Folder::open(path, instead));
        } catch (const std::runtime_error& trouble) {
            status.error = trouble.what();
            continue;
        }
        const workshop::Folder& folder = folders.back();
        status.outcomes.resize(folder.course().exercises.size());
        for (auto&& [cell, exercise] :
             std::views::zip(status.outcomes, folder.course().exercises)) {
            if (const auto standing = standing_at_a_glance(exercise, folder)) {
                cell = {exercise.name, *standing};
                continue;
            }
            attempts.push_back({&folder.course(), &exercise, folder.file_of(exercise)});
            cells_of_attempts.push_back(&cell);
        }
    }
    for (auto&& [cell, outcome] : std::views::zip(cells_of_attempts, check_in_children(attempts)))
        *cell = outcome;
    return statuses;
}

/// Runs none of their commands. It tells of each that is wrong, and of each missing picture or
/// heading.
bool check_lessons(const workshop::Course& course) {
    const views::Handout handout = handout_of(course, Players::none);
    const std::vector<views::BrokenReference> broken = views::html_handout(handout).broken;
    for (const auto& [lesson, line, cause] : broken) tell_of_lesson(course, lesson, line, cause);
    return !handout.has_failure() && broken.empty();
}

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
    const bool has_sound_lessons = check_lessons(course);
    std::vector<Attempt> attempts;
    for (const workshop::Exercise& exercise : course.exercises) {
        for (const std::string& text : {exercise.starter, exercise.solution})
            attempts.push_back({&course, &exercise, workshop::file_holding(text, exercise)});
    }
    const std::vector<Outcome> outcomes = check_in_children(attempts);
    std::vector<workshop::Verification> all;
    for (std::size_t i = 0; i < outcomes.size(); i += 2)
        all.push_back({outcomes[i], outcomes[i + 1]});

    print(request.is_json ? trace::json_text(verification_json(all, has_sound_lessons)) + '\n'
                          : verification_table(all, has_sound_lessons, request.terminal));
    return has_sound_lessons && std::ranges::all_of(all, &workshop::Verification::is_sound)
               ? Status::ok
               : Status::diverged;
}

Status status(const Request& request) {
    // A fault in the instructor's own course is told once, and not for each folder.
    if (request.course.place) workshop::open_course(request.course);
    Words paths;
    for (const std::string& operand : request.operands)
        append(paths, workshop::workshops_at(operand));
    if (paths.empty()) throw Trouble{"nobody has joined {} yet", request.operands.front()};
    const std::vector<FolderStatus> folders = statuses_of(paths, request.course);
    print(request.is_json ? trace::json_text(status_json(folders)) + '\n'
                          : status_table(folders, request.terminal));
    return std::ranges::any_of(folders, has_trouble) ? Status::trouble : Status::ok;
}

} // namespace tracecmp::cli::workshop_command
