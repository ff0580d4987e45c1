// What a learner does in their own folder.
#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "tools/cli/page_answer.hpp"
#include "tools/cli/watch.hpp"
#include "tools/cli/workshop/actions.hpp"
#include "tools/support/files.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/feedback.hpp"
#include "tools/workshop/mistake_player.hpp"
#include "tools/workshop/overview.hpp"

namespace tracecmp::cli::workshop_command {
namespace {

namespace fs = std::filesystem;
using workshop::Exercise;
using workshop::Folder;
using workshop::Standing;

/// The exercises do not depend on it, so a failure stops nothing.
void help_the_editor(const Folder& folder) {
    if (std::ranges::all_of(folder.course().exercises, &Exercise::is_csharp)) return;
    try {
        folder.refresh_editor_flags();
    } catch (const Trouble& trouble) {
        tell(fmt::format("your editor will have no completion: {}", trouble.what()));
    }
}

Folder open_folder() {
    const std::optional<fs::path> path = Folder::around_here();
    if (!path) {
        throw Trouble{"this folder is not a workshop: go to yours, or make one with "
                      "`tracecmp workshop init DIR`"};
    }
    Folder folder = Folder::open(*path);
    help_the_editor(folder);
    return folder;
}

/// Says whether all are solved.
bool print_progress(const Request& request, const Folder& folder) {
    const auto standings = mapped(folder.course().exercises,
                                  [&](const Exercise& it) { return standing_of(it, folder); });
    print(progress_table(folder.course(), standings, request.terminal));
    return std::ranges::count(standings, Standing::solved) == std::ssize(standings);
}

void print_json(const workshop::Outcome& outcome) {
    trace::Json json{{"schema", trace::json_schema}};
    json.update(outcome_to_json(outcome));
    print(trace::json_text(json) + '\n');
}

Conclusion conclusion_of(const workshop::Judgement& judgement) {
    if (!judgement.mistake) return Conclusion::solved;
    // A file that only lacks its TRACECMP_EFFECT has an error too, but at no line.
    const auto is_at_a_line = [](const Diagnostic& it) { return it.is_error() && it.line > 0; };
    return judgement.mistake->kind == workshop::Mistake::Kind::compile_error &&
                   std::ranges::any_of(judgement.diagnostics, is_at_a_line)
               ? Conclusion::does_not_compile
               : Conclusion::not_yet;
}

/// The page has a button for a hint, so it is not told of the command.
void answer_with(const Request& request, const Exercise& exercise,
                 const workshop::Judgement& judgement, PageAnswer& answer) {
    print(feedback(exercise, judgement, request.terminal));
    answer.outcome = outcome_of(exercise, judgement);
    answer.conclusion = conclusion_of(judgement);
    answer.text_first = true;
    answer.note(judgement.diagnostics);
    if (const auto page = judgement.mistake.and_then(workshop::player_of)) answer.play(*page);
}

Status print_judgement(const Request& request, const Exercise& exercise,
                       const std::function<workshop::Judgement()>& judge) {
    PageAnswer* answer = page_answer();
    try {
        const workshop::Judgement judgement = judge();
        if (answer != nullptr)
            answer_with(request, exercise, judgement, *answer);
        else if (request.is_json)
            print_json(outcome_of(exercise, judgement));
        else
            print(feedback(exercise, judgement, request.terminal) +
                  offer_of_hint(exercise, judgement, request.terminal));
        return judgement.mistake ? Status::diverged : Status::ok;
    } catch (const std::runtime_error& trouble) {
        const workshop::Outcome outcome{.exercise = exercise.name,
                                        .error =
                                            fmt::format("could not be checked: {}", trouble.what()),
                                        .was_judged = false};
        if (answer != nullptr)
            answer->outcome = outcome;
        else if (request.is_json)
            print_json(outcome);
        throw;
    }
}

Status print_check(const Request& request, const Folder& folder, const Exercise& exercise) {
    if (!request.is_json && folder.is_untouched(exercise)) {
        request.say(fmt::format("Open {}: its first comment says what to do. As it stands:",
                                folder.file_of(exercise).string()));
        flush();
    }
    return print_judgement(request, exercise, [&] { return workshop::check(exercise, folder); });
}

/// With a course, the operand is a file that may lie anywhere, and is named after its exercise.
Status check_file(const Request& request) {
    const fs::path file = request.operands.empty() ? "" : request.operands.front();
    if (!file.has_extension()) {
        throw Trouble{"with --course, `tracecmp workshop check` needs a file that is named after "
                      "its exercise, such as lower_fade.cpp"};
    }
    const workshop::Course course = workshop::open_course(request.course);
    const Exercise& exercise = course.exercise(file.native());
    return print_judgement(request, exercise, [&] { return judge(exercise, file); });
}

} // namespace

Status init(const Request& request) {
    const std::string& path = request.operands.front();
    const auto so_far = Folder::is_at(path) ? Folder::choice_at(path) : workshop::CourseChoice{};
    const workshop::CourseChoice choice = renewed_choice(request.course, so_far);
    const bool loses_track = so_far.track && !choice.track;
    const auto [added, renewed, kept, dropped, old_material] =
        Folder::create(path, workshop::open_course(choice));
    help_the_editor(Folder::open(path));
    request.say(added == 0 ? fmt::format("'{}' already has every exercise.", path)
                           : fmt::format("Added {} to '{}'.", counted(added, "file"), path));
    if (loses_track) request.say("The course no longer has your track, so you have all of it now.");
    if (renewed > 0)
        request.say(fmt::format("Renewed {} that you had not changed.", counted(renewed, "file")));
    if (!kept.empty()) {
        request.say(fmt::format(
            "Kept your {}, though the course has a newer file of that name in material/. "
            "`tracecmp workshop reset NAME` gives you an exercise's new starter.",
            first_few(kept)));
    }
    if (!dropped.empty())
        request.say(
            fmt::format("The course no longer has an exercise for your {}.", first_few(dropped)));
    if (old_material)
        request.say(fmt::format("The course has changed. What material/ held is in {}.",
                                old_material->string()));
    request.say("Go there, and run: tracecmp workshop list");
    return Status::ok;
}

Status list(const Request& request) {
    print_progress(request, open_folder());
    return Status::ok;
}

Status check(const Request& request) {
    if (request.course.place) return check_file(request);
    const Folder folder = open_folder();
    if (!request.operands.empty())
        return print_check(request, folder, folder.course().exercise(request.operands.front()));
    if (request.is_json)
        throw Trouble{"name an exercise, or for all of them run `tracecmp workshop status . "
                      "--format json`"};
    if (print_progress(request, folder)) return Status::ok;
    if (const Exercise* next = next_unsolved(folder)) {
        print("\n");
        print_check(request, folder, *next);
    }
    return Status::diverged;
}

Status watch_folder(const Request& request) {
    const Folder folder = open_folder();
    const std::vector<Exercise>& exercises = folder.course().exercises;
    if (exercises.empty()) throw Trouble{"this course has no exercise to watch"};
    const Exercise* current = request.operands.empty()
                                  ? next_unsolved(folder)
                                  : &folder.course().exercise(request.operands.front());
    if (current == nullptr) current = &exercises.back();

    Words files;
    std::map<fs::path, FileStamp> saves;
    for (const Exercise& exercise : exercises) {
        files.push_back(folder.file_of(exercise));
        saves[files.back()] = stamp_of(files.back());
    }
    watch(files, [&](const project::NoteInput& note) {
        for (const Exercise& exercise : exercises) {
            const fs::path file = folder.file_of(exercise);
            const FileStamp now = stamp_of(file);
            if (std::exchange(saves[file], now) != now) current = &exercise;
        }
        if (!current->is_csharp()) note_headers(folder.file_of(*current), note);
        if (print_check(request, folder, *current) != Status::ok) return Status::ok;
        const Exercise* next = next_unsolved(folder, current);
        request.say(next == nullptr ? "Every exercise is solved."
                                    : fmt::format("Next: {}, in {}.", next->task,
                                                  folder.file_of(*next).string()));
        return Status::ok;
    });
    return Status::ok;
}

Status hint(const Request& request) {
    const Folder folder = open_folder();
    const Exercise& exercise = folder.course().exercise(request.operands.front());
    print(hint_list(exercise, folder.reveal_hint(exercise), request.terminal));
    return Status::ok;
}

Status solution(const Request& request) {
    // Outside a workshop, it is the shipped course that is meant.
    const auto path = request.course.place ? std::nullopt : Folder::around_here();
    const workshop::Course course =
        path ? Folder::open(*path).course() : workshop::open_course(request.course);
    print(course.exercise(request.operands.front()).solution);
    return Status::ok;
}

Status reset(const Request& request) {
    const Folder folder = open_folder();
    const Exercise& exercise = folder.course().exercise(request.operands.front());
    const std::optional<fs::path> backup = folder.reset(exercise);
    request.say(fmt::format("{} is as it began.", folder.file_of(exercise).string()));
    if (backup) request.say(fmt::format("Your version is in {}.", backup->string()));
    return Status::ok;
}

} // namespace tracecmp::cli::workshop_command
