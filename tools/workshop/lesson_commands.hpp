// Finds the commands in a lesson's code blocks. None of them ever reaches a shell.
#pragma once

#include <string_view>
#include <vector>

#include "tools/support/shell_words.hpp"

namespace tracecmp::workshop {

struct LessonCommand : ShellCommand {
    /// The views::CodeBlock::line of its block.
    int block = 0;
    /// Where it begins in the lesson.
    int line = 0;
    /// A `console` block shows what a command has done, so that command must work. An `sh` block
    /// only suggests one, which may need something that the learner has yet to make.
    bool must_work = false;
};

/// In their order, whatever program they run. In a block in which lines begin with "$ ", the other
/// lines are output.
std::vector<LessonCommand> commands_in(std::string_view markdown);

} // namespace tracecmp::workshop
