// report --course: runs the commands of a course's lessons, and gathers what the handout shows.
#pragma once

#include "tools/views/html/handout.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::cli {

/// With none, the commands are still read and checked, but not run.
enum class Players : std::uint8_t { all, none };

/// It tells of each command that fails, with its lesson and line, and goes on to the next.
views::Handout handout_of(const workshop::Course& course, Players players);

/// "course/02-waits.md:14: ...", on stderr.
void tell_of_lesson(const workshop::Course& course, const std::string& lesson, int line,
                    const std::string& message);

} // namespace tracecmp::cli
