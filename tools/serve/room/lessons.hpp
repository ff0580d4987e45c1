// A lesson as the page shows it.
#pragma once

#include <string>
#include <vector>

#include "tools/workshop/course.hpp"

namespace tracecmp::serve {

/// A command of a lesson that the server would run, from the top of an attendee's folder.
struct RunnableCommand {
    /// The data-block of the empty element that follows its code block.
    int block = 0;
    /// As the lesson has it.
    std::string text;
    std::vector<std::string> args;
};

std::string title_of(const workshop::Lesson& lesson);
std::string lesson_html(const workshop::Lesson& lesson, const workshop::Course& course);
std::vector<RunnableCommand> runnable_commands(const workshop::Lesson& lesson,
                                               const workshop::Course& course);

} // namespace tracecmp::serve
