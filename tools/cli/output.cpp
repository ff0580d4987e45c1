#include "tools/cli/output.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include <sys/ioctl.h>
#include <unistd.h>

#include "tools/cli/page_answer.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::cli {
namespace {

constexpr int narrowest = 40;
constexpr int widest = 10'000;

void check_write(bool succeeded) {
    if (succeeded || errno == EPIPE) return;
    throw Trouble{"cannot write the output: {}", std::generic_category().message(errno)};
}

} // namespace

void print(std::string_view text) {
    if (PageAnswer* answer = page_answer())
        answer->text += text;
    else
        check_write(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flush() { check_write(std::fflush(stdout) == 0); }

void tell(std::string_view message) {
    if (PageAnswer* answer = page_answer())
        answer->notices.push_back(printable(message));
    else
        std::fputs(("tracecmp: " + printable(message) + '\n').c_str(), stderr);
}

views::Terminal usual_terminal() {
    if (page_answer() != nullptr) return {};
    views::Terminal terminal{.color = isatty(STDOUT_FILENO) != 0 &&
                                      environment("NO_COLOR").empty() &&
                                      environment("TERM") != "dumb"};
    if (winsize size{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        terminal.width = std::max<std::size_t>(size.ws_col, narrowest);
    return terminal;
}

Flags terminal_flags(views::Terminal& terminal) {
    const auto color = [&](const Values& values) {
        if (values.choice() != "auto" && page_answer() == nullptr)
            terminal.color = values.last() == "always";
    };
    const auto width = [&](const Values& values) {
        terminal.width = static_cast<std::size_t>(values.integer(narrowest, widest));
    };
    return {{"--color", "WHEN", "auto, always or never. auto respects NO_COLOR.", color, Scope{},
             Words{"auto", "always", "never"}},
            {"--width", "N", "Columns to use. Default: the terminal's, or 80.", width}};
}

Flags output_flags(Output& output) {
    const auto format = [&](const Values& values) { output.is_json = values.choice() == "json"; };
    return Flags{{"--format", "FORMAT", "table or json.", format, {}, Words{"table", "json"}}} +
           terminal_flags(output.terminal);
}

} // namespace tracecmp::cli
