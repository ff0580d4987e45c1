#include "tools/cli/output.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <sys/ioctl.h>
#include <unistd.h>

#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {
namespace {

constexpr int narrowest = 40;
constexpr int widest = 10'000;

void check_write(bool succeeded) {
    if (succeeded || errno == EPIPE) return;
    throw Trouble{"cannot write the output: {}", std::generic_category().message(errno)};
}

/// The flag's value, which must be one of `choices`; the first of them if it was not given.
std::string choice(const Invocation& invocation, const std::string& flag,
                   const std::vector<std::string>& choices) {
    std::string value = invocation.value(flag).value_or(choices.front());
    if (!std::ranges::contains(choices, value)) {
        throw Trouble{"{} cannot be '{}': {}", flag, value, suggestion(value, choices)};
    }
    return value;
}

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

void print(std::string_view text) {
    check_write(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flush() { check_write(std::fflush(stdout) == 0); }

Flags terminal_flags() {
    return {{"--color", "WHEN", "auto, always or never. auto respects NO_COLOR."},
            {"--width", "N", "Columns to use. Default: the terminal's, or 80."}};
}

views::Terminal terminal_from(const Invocation& invocation) {
    views::Terminal terminal;
    const std::string when = choice(invocation, "--color", {"auto", "always", "never"});
    const bool suits_color = isatty(STDOUT_FILENO) != 0 && environment("NO_COLOR").empty() &&
                             environment("TERM") != "dumb";
    terminal.color = when == "always" || (when == "auto" && suits_color);

    if (const auto width = invocation.value("--width")) {
        terminal.width =
            static_cast<std::size_t>(parse_integer("--width", *width, narrowest, widest));
    } else if (winsize size{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        terminal.width = std::max<std::size_t>(size.ws_col, narrowest);
    }
    return terminal;
}

Flags format_flags() { return {{"--format", "FORMAT", "table or json."}}; }

Format format_from(const Invocation& invocation) {
    return choice(invocation, "--format", {"table", "json"}) == "json" ? Format::json
                                                                       : Format::table;
}

} // namespace tracecmp::cli
