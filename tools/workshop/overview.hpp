// What an instructor reads: a class at a glance, and whether a course is sound.
#pragma once

#include <string>
#include <vector>

#include "tools/trace/json.hpp"
#include "tools/views/terminal.hpp"
#include "tools/workshop/progress.hpp"

namespace tracecmp::workshop {

/// One file, held against one exercise.
struct Outcome {
    std::string exercise;
    Standing standing = Standing::not_yet;
    /// In one line. Empty unless it is not yet solved.
    std::string error;
    /// False if the course or the machine is at fault, so that nothing is known about the file.
    bool was_judged = true;
    /// Whether its check hung or crashed, and so gave no verdict.
    bool was_cut_short = false;
    /// As in Judgement.
    int cut_off_after = 0;

    [[nodiscard]] bool has_verdict() const { return was_judged && !was_cut_short; }
};

Outcome outcome_of(const Exercise& exercise, const Judgement& judgement);
trace::Json outcome_to_json(const Outcome& outcome);
Outcome outcome_from_json(const trace::Json& json);

struct FolderStatus {
    std::string path;
    std::vector<Outcome> outcomes;
    /// Why it could not be opened, if it could not.
    std::string error;
};

/// Folders against exercises, and below that the first error of each attempt that has one.
std::string status_table(const std::vector<FolderStatus>& folders, const views::Terminal& terminal);
trace::Json status_json(const std::vector<FolderStatus>& folders);

struct Verification {
    Outcome starter;
    Outcome solution;

    [[nodiscard]] bool starter_fails() const {
        return starter.has_verdict() && starter.standing != Standing::solved;
    }
    [[nodiscard]] bool is_sound() const {
        return starter_fails() && solution.standing == Standing::solved;
    }
};

/// Says how each starter fails, so that the author can see that it fails for the intended reason.
std::string verification_table(const std::vector<Verification>& all, bool has_sound_lessons,
                               const views::Terminal& terminal);
trace::Json verification_json(const std::vector<Verification>& all, bool has_sound_lessons);

} // namespace tracecmp::workshop
