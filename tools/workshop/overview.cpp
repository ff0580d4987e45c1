#include "tools/workshop/overview.hpp"

#include <algorithm>
#include <ranges>

#include <nlohmann/json.hpp>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/feedback.hpp"

namespace tracecmp::workshop {
namespace {

using trace::Json;
using views::Cell;
using views::Fit;
using views::Ink;

/// For where the words do not fit. They are in the order of Standing.
constexpr std::string_view standing_marks = "?.x+";
/// If a narrow terminal must break the table, it does so after this many exercises.
constexpr std::size_t columns_in_group = 10;

enum class Spelling : std::uint8_t { words, marks };

/// In the order in which they first appear, since folders may follow different tracks.
std::vector<std::string> exercises_of(const std::vector<FolderStatus>& folders) {
    std::vector<std::string> names;
    for (const FolderStatus& folder : folders) {
        for (const Outcome& outcome : folder.outcomes) add_once(names, outcome.exercise);
    }
    return names;
}

/// Empty if the folder's course or track does not have that exercise.
std::optional<Standing> standing_in(const FolderStatus& folder, const std::string& exercise) {
    const auto outcome = std::ranges::find(folder.outcomes, exercise, &Outcome::exercise);
    if (outcome == folder.outcomes.end()) return std::nullopt;
    return outcome->standing;
}

Cell cell_of(const FolderStatus& folder, const std::string& exercise, Spelling spelling) {
    const std::optional<Standing> standing = standing_in(folder, exercise);
    if (!standing) return {};
    Cell cell = cell_for(*standing);
    if (spelling == Spelling::marks) cell.text = standing_marks.at(std::to_underlying(*standing));
    return cell;
}

views::Column column_of(std::size_t index, const std::vector<std::string>& names,
                        Spelling spelling) {
    if (spelling == Spelling::words) return {names[index]};
    const std::size_t first = index - (index % columns_in_group);
    return {std::to_string(index + 1), Fit::right,
            fmt::format("{}-{}", first + 1, std::min(first + columns_in_group, names.size()))};
}

views::Grid status_grid(const std::vector<FolderStatus>& folders, Spelling spelling) {
    const std::vector<std::string> names = exercises_of(folders);
    std::vector<views::Column> columns{{"folder", Fit::wrapped}, {"solved", Fit::right}};
    for (std::size_t i = 0; i < names.size(); ++i) columns.push_back(column_of(i, names, spelling));

    views::Grid grid{columns};
    for (const FolderStatus& folder : folders) {
        const auto solved =
            std::ranges::count(folder.outcomes, Standing::solved, &Outcome::standing);
        std::vector<Cell> row{{folder.path},
                              folder.error.empty()
                                  ? Cell{fmt::format("{}/{}", solved, folder.outcomes.size())}
                                  : Cell{"error", Ink::bad}};
        for (const std::string& name : names) row.push_back(cell_of(folder, name, spelling));
        grid.add_row(row);
    }
    std::vector<Cell> totals{{"solved by", Ink::strong}, {}};
    for (const std::string& name : names) {
        const auto has_solved = [&](const FolderStatus& it) {
            return standing_in(it, name) == Standing::solved;
        };
        totals.push_back({std::to_string(std::ranges::count_if(folders, has_solved)), Ink::strong});
    }
    if (folders.size() > 1) grid.add_row(totals);
    return grid;
}

std::string legend(const std::vector<std::string>& names, const views::Terminal& terminal) {
    std::vector<std::string> marks;
    for (const auto& [mark, word] :
         std::views::zip(standing_marks, standing_words) | std::views::reverse)
        marks.push_back(fmt::format("{} {}", mark, word));
    int number = 0;
    const auto numbers =
        mapped(names, [&](const std::string& it) { return fmt::format("{}={}", ++number, it); });
    return terminal.paragraph(joined(marks, ", ") + '.', Ink::faint) +
           terminal.paragraph(joined(numbers, ", ") + '.', Ink::faint);
}

std::string errors_of(const FolderStatus& folder, const views::Terminal& terminal) {
    std::string text = folder.error.empty() ? "" : terminal.paragraph(folder.error, Ink::bad, "  ");
    for (const Outcome& outcome : folder.outcomes) {
        if (!outcome.error.empty())
            text += terminal.paragraph(outcome.exercise + ' ' + outcome.error, Ink::plain, "  - ");
    }
    return text.empty() ? "" : '\n' + terminal.paragraph(folder.path, Ink::strong) + text;
}

void note_cut_off(const Outcome& outcome, std::vector<std::string>& notes) {
    if (outcome.cut_off_after == 0) return;
    add_once(notes, fmt::format("{} is compared up to frame {}, where it is still running.",
                                outcome.exercise, grouped(outcome.cut_off_after)));
}

std::vector<Cell> verification_row(const Verification& one) {
    const bool passes = one.solution.standing == Standing::solved;
    const Cell unknown{"NOT CHECKED", Ink::bad};
    const Cell starter = one.starter_fails() ? Cell{"fails", Ink::good} : Cell{"PASSES", Ink::bad};
    const Cell solution = passes ? Cell{"passes", Ink::good} : Cell{"FAILS", Ink::bad};
    return {{one.starter.exercise},
            one.starter.has_verdict() ? starter : unknown,
            one.solution.has_verdict() ? solution : unknown};
}

std::vector<std::string> faults_of(const Verification& one) {
    const std::string& name = one.starter.exercise;
    std::vector<std::string> faults;
    if (one.starter.standing == Standing::solved) {
        faults.push_back(
            fmt::format("The starter of {} passes, so a learner has nothing to do. Take "
                        "something out of it, or ask for more in its YAML file.",
                        name));
    }
    if (!one.solution.has_verdict()) {
        faults.push_back(name + ' ' + one.solution.error);
        return faults;
    }
    if (!one.starter.has_verdict()) faults.push_back(name + ' ' + one.starter.error);
    if (!one.solution.error.empty())
        faults.push_back(fmt::format("The solution of {} {}", name, one.solution.error));
    return faults;
}

} // namespace

Outcome outcome_of(const Exercise& exercise, const Judgement& judgement) {
    if (!judgement.mistake)
        return {.exercise = exercise.name,
                .standing = Standing::solved,
                .cut_off_after = judgement.cut_off_after};
    return {exercise.name, Standing::not_yet, mistake_line(*judgement.mistake)};
}

Json outcome_to_json(const Outcome& outcome) {
    Json json{{"name", outcome.exercise},
              {"state", standing_words.at(std::to_underlying(outcome.standing))}};
    if (!outcome.error.empty()) json["error"] = outcome.error;
    if (!outcome.was_judged) json["judged"] = false;
    if (outcome.cut_off_after > 0) json["cut_off_after"] = outcome.cut_off_after;
    return json;
}

Outcome outcome_from_json(const Json& json) {
    const auto* word = std::ranges::find(standing_words, json.at("state").get<std::string>());
    if (word == standing_words.end()) throw Trouble{"a check gave a state that there is not"};
    return {json.at("name"),         static_cast<Standing>(word - standing_words.begin()),
            json.value("error", ""), json.value("judged", true),
            /*was_cut_short=*/false, json.value("cut_off_after", 0)};
}

std::string status_table(const std::vector<FolderStatus>& folders,
                         const views::Terminal& terminal) {
    const views::Grid in_words = status_grid(folders, Spelling::words);
    std::string text = in_words.fits(terminal.width)
                           ? in_words.render(terminal)
                           : status_grid(folders, Spelling::marks).render(terminal) +
                                 legend(exercises_of(folders), terminal);
    std::vector<std::string> notes;
    for (const FolderStatus& folder : folders) {
        for (const Outcome& outcome : folder.outcomes) note_cut_off(outcome, notes);
    }
    text += terminal.paragraphs(notes, Ink::faint);
    for (const FolderStatus& folder : folders) text += errors_of(folder, terminal);
    return text;
}

Json status_json(const std::vector<FolderStatus>& folders) {
    const auto folder_to_json = [](const FolderStatus& folder) {
        Json json{{"path", folder.path}, {"exercises", mapped(folder.outcomes, outcome_to_json)}};
        if (!folder.error.empty()) json["error"] = folder.error;
        return json;
    };
    return {{"schema", trace::json_schema}, {"folders", mapped(folders, folder_to_json)}};
}

std::string verification_table(const std::vector<Verification>& all, bool has_sound_lessons,
                               const views::Terminal& terminal) {
    views::Grid grid{{{"exercise"}, {"starter"}, {"solution"}, {"the starter", Fit::wrapped}}};
    std::vector<std::string> notes;
    std::vector<std::string> faults;
    for (const Verification& one : all) {
        note_cut_off(one.solution, notes);
        std::vector<Cell> row = verification_row(one);
        if (one.starter_fails()) row.push_back({one.starter.error, Ink::faint});
        grid.add_row(row);
        append(faults, faults_of(one));
    }
    const auto unsound = std::ranges::count_if(all, std::not_fn(&Verification::is_sound));
    const std::string total = counted(std::ssize(all), "exercise");
    std::vector<std::string> to_mend;
    if (unsound > 0) to_mend.push_back(fmt::format("{} of {}", unsound, total));
    if (!has_sound_lessons) to_mend.emplace_back("the lessons that are named above");
    const std::string verdict =
        to_mend.empty()
            ? fmt::format("VERIFIED: each starter fails and each solution passes, in {}.", total)
            : fmt::format("NOT VERIFIED: {} must be mended.", listed(to_mend));
    return grid.render(terminal) + '\n' + terminal.paragraphs(notes, Ink::cost, "Note: ") +
           terminal.paragraphs(faults, Ink::bad, "- ") +
           terminal.paragraph(verdict, to_mend.empty() ? Ink::good : Ink::bad);
}

Json verification_json(const std::vector<Verification>& all, bool has_sound_lessons) {
    const auto to_json = [](const Verification& one) {
        return Json{{"name", one.starter.exercise},
                    {"verified", one.is_sound()},
                    {"starter", outcome_to_json(one.starter)},
                    {"solution", outcome_to_json(one.solution)}};
    };
    return {{"schema", trace::json_schema},
            {"lessons_verified", has_sound_lessons},
            {"exercises", mapped(all, to_json)}};
}

} // namespace tracecmp::workshop
