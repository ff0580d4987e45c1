// Results go to stdout, and all else to stderr, through tell(). Under --for-page, both go into
// the answer of page_answer.hpp.
#pragma once

#include <string_view>

#include "tools/cli/command.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::cli {

/// Writes a result. If the reader has gone, as `head` does, the rest is dropped quietly. Any other
/// failure, such as a full disk, throws Trouble.
void print(std::string_view text);
void flush();

/// One line on stderr, after "tracecmp: ". It may hold anyone's text.
void tell(std::string_view message);

/// What suits stdout.
views::Terminal usual_terminal();

/// How a result is to be shown.
struct Output {
    bool is_json = false;
    views::Terminal terminal = usual_terminal();
};

/// --color and --width.
Flags terminal_flags(views::Terminal& terminal);
/// Those, and --format.
Flags output_flags(Output& output);

} // namespace tracecmp::cli
