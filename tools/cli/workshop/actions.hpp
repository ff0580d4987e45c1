// The actions of `tracecmp workshop`. commands/workshop.cpp has their table.
#pragma once

#include "tools/cli/output.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::cli::workshop_command {

struct Request : Output {
    /// Those after the action's own word. There are as many as the action takes.
    Words operands;
    workshop::CourseChoice course;
    bool is_program = false;

    void say(const std::string& text) const { print(terminal.paragraph(text)); }
};

// learner.cpp

Status init(const Request& request);
Status list(const Request& request);
Status check(const Request& request);
/// Begins at the exercise that is named, or the first unsolved, and then follows the learner's
/// saves.
Status watch_folder(const Request& request);
Status hint(const Request& request);
Status solution(const Request& request);
Status reset(const Request& request);

// instructor.cpp

Status new_exercise(const Request& request);
Status verify(const Request& request);
Status status(const Request& request);

} // namespace tracecmp::cli::workshop_command
