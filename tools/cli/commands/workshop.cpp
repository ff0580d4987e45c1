// tracecmp workshop ACTION [NAME]
#include <algorithm>
#include <array>
#include <map>

#include "tools/cli/output.hpp"
#include "tools/cli/watch.hpp"
#include "tools/support/files.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/feedback.hpp"

namespace tracecmp::cli::workshop_command {
namespace {

namespace fs = std::filesystem;
using workshop::Exercise;
using workshop::exercises;
using workshop::Folder;
using workshop::Standing;

struct Request {
    std::optional<std::string> operand;
    views::Terminal terminal = usual_terminal();

    [[nodiscard]] const Exercise& exercise() const {
        return workshop::find_exercise(operand.value_or(""));
    }
    void say(const std::string& text) const { print(terminal.paragraph(text)); }
};

/// The exercises do not depend on it, so a failure stops nothing.
void help_the_editor(const Folder& folder) {
    try {
        folder.refresh_editor_flags();
    } catch (const Trouble& trouble) {
        tell(fmt::format("your editor will have no completion: {}", trouble.what()));
    }
}

Folder open_folder() {
    Folder folder = Folder::around_here();
    help_the_editor(folder);
    return folder;
}

Status init(const Request& request) {
    const std::string path = request.operand.value_or("");
    const Folder folder = Folder::create(path);
    const int written = folder.fill();
    help_the_editor(folder);
    request.say(written == 0 ? fmt::format("'{}' already has every exercise.", path)
                             : fmt::format("Added {} to '{}'.", counted(written, "file"), path));
    request.say("Go there, and run: tracecmp workshop list");
    return Status::ok;
}

/// Says whether all are solved.
bool print_progress(const Request& request, const Folder& folder) {
    std::vector<Standing> standings;
    for (const Exercise& exercise : exercises()) standings.push_back(standing_of(exercise, folder));
    print(progress_table(standings, request.terminal));
    return std::ranges::count(standings, Standing::solved) == std::ssize(standings);
}

/// Says whether it is solved.
bool print_check(const Request& request, const Folder& folder, const Exercise& exercise) {
    if (folder.is_untouched(exercise)) {
        request.say(fmt::format("Open {}: its first comment says what to do. As it stands:",
                                folder.file_of(exercise).string()));
        flush();
    }
    const auto mistake = check(exercise, folder);
    print(feedback(exercise, mistake, request.terminal));
    return !mistake;
}

Status list(const Request& request) {
    print_progress(request, open_folder());
    return Status::ok;
}

Status check(const Request& request) {
    const Folder folder = open_folder();
    if (request.operand)
        return print_check(request, folder, request.exercise()) ? Status::ok : Status::diverged;
    if (print_progress(request, folder)) return Status::ok;
    if (const Exercise* next = next_unsolved(folder)) {
        print("\n");
        print_check(request, folder, *next);
    }
    return Status::diverged;
}

/// Begins at the one that is named, or the first unsolved, and then follows the learner's saves.
Status watch_folder(const Request& request) {
    const Folder folder = open_folder();
    const Exercise* current = request.operand ? &request.exercise() : next_unsolved(folder);
    if (current == nullptr) current = &exercises().back();

    Words files;
    std::map<fs::path, FileStamp> saves;
    for (const Exercise& exercise : exercises()) {
        files.push_back(folder.file_of(exercise));
        saves[files.back()] = stamp_of(files.back());
    }
    watch(files, [&](const project::NoteInput& note) {
        for (const Exercise& exercise : exercises()) {
            const fs::path file = folder.file_of(exercise);
            const FileStamp now = stamp_of(file);
            if (std::exchange(saves[file], now) != now) current = &exercise;
        }
        note_headers(folder.file_of(*current), note);
        if (!print_check(request, folder, *current)) return Status::ok;
        const Exercise* next = next_unsolved(folder, *current);
        request.say(next == nullptr ? "Every exercise is solved."
                                    : fmt::format("Next: {}, in {}.", next->task,
                                                  folder.file_of(*next).string()));
        return Status::ok;
    });
    return Status::ok;
}

Status hint(const Request& request) {
    const Exercise& exercise = request.exercise();
    print(hint_list(exercise, open_folder().reveal_hint(exercise), request.terminal));
    return Status::ok;
}

Status solution(const Request& request) {
    print(request.exercise().solution());
    return Status::ok;
}

Status reset(const Request& request) {
    const Exercise& exercise = request.exercise();
    const Folder folder = open_folder();
    const std::optional<fs::path> backup = folder.reset(exercise);
    request.say(fmt::format("{} is as it began.", folder.file_of(exercise).string()));
    if (backup) request.say(fmt::format("Your version is in {}.", backup->string()));
    return Status::ok;
}

struct Action {
    std::string_view name;
    Status (*run)(const Request&);
    /// Empty if it takes none.
    std::optional<Takes> operand;
    bool needs_operand = true;
};

constexpr auto actions =
    std::to_array<Action>({{"init", init, Takes::folders},
                           {"list", list, std::nullopt, /*needs_operand=*/false},
                           {"check", check, Takes::exercises, /*needs_operand=*/false},
                           {"watch", watch_folder, Takes::exercises, /*needs_operand=*/false},
                           {"hint", hint, Takes::exercises},
                           {"solution", solution, Takes::exercises},
                           {"reset", reset, Takes::exercises}});

const Action& action_named(const std::string& word) {
    Words names;
    for (const Action& action : actions) {
        if (action.name == word) return action;
        names.emplace_back(action.name);
    }
    throw Trouble{"`tracecmp workshop` cannot '{}': {}", word, suggestion(word, names)};
}

Status run(Request& request, const CommandLine& line) {
    const Words& words = line.operands;
    if (words.empty()) {
        throw Trouble{"begin with `tracecmp workshop init DIR`; `tracecmp workshop --help` shows "
                      "the rest"};
    }
    const Action& action = action_named(words.front());
    const std::size_t most_words = action.operand ? 2 : 1;
    if (words.size() > most_words) {
        throw Trouble{"`tracecmp workshop {}` takes {} operand, but was given '{}'{}", action.name,
                      action.operand ? "one" : "no", words[most_words],
                      action.operand ? " too" : ""};
    }
    if (words.size() > 1 && !words[1].empty()) request.operand = words[1];
    if (!request.operand && action.needs_operand) {
        throw Trouble{"`tracecmp workshop {}` needs a {} after it", action.name,
                      action.operand == Takes::folders ? "DIR" : "NAME"};
    }
    return action.run(request);
}

Command describe(Request& request) {
    std::map<std::string, std::vector<Takes>> offers;
    for (const Action& action : actions)
        offers[std::string{action.name}] =
            action.operand ? std::vector{*action.operand} : std::vector<Takes>{};
    return {.name = "workshop",
            .summary = "Set and check the course's exercises.",
            .operands = "(init DIR | list | check [NAME] | watch [NAME]\n"
                        "                          | hint NAME | solution NAME | reset NAME)",
            .actions = offers,
            .flags = terminal_flags(request.terminal),
            .examples = {"tracecmp workshop init my-workshop", "tracecmp workshop list",
                         "tracecmp workshop check lower_counter", "tracecmp workshop watch",
                         "tracecmp workshop hint 1", "tracecmp workshop solution lower_fade.cpp",
                         "tracecmp workshop reset lower_fade"}};
}

const Registration registration{70, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::workshop_command
