#include "tests/tools/views/stepper/pseudo_terminal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <utility>

#include <catch2/catch_test_macros.hpp>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/paths.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::testing {
namespace {

[[noreturn]] void become_program(int terminal, char* const* arguments, const char* term) {
    setsid();
    ioctl(terminal, TIOCSCTTY, 0);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(terminal, stream);
    // Whoever started the tests may have been ignoring these.
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT}) std::signal(signal, SIG_DFL);
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    setenv("TERM", term, 1);
    unsetenv("NO_COLOR");
    execv(arguments[0], arguments);
    _exit(127);
}

} // namespace

PseudoTerminal::PseudoTerminal(std::vector<std::string> arguments, const char* term) {
    REQUIRE(openpty(&master_, &slave_, nullptr, nullptr, nullptr) == 0);
    for (const int end : {master_, slave_}) fcntl(end, F_SETFD, FD_CLOEXEC);
    tcgetattr(slave_, &settings_);
    resize(80, 24);

    arguments.insert(arguments.begin(), program().string());
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& word) { return word.data(); });
    child_ = fork();
    if (child_ == 0) become_program(slave_, pointers.data(), term);
    REQUIRE(child_ > 0);
}

PseudoTerminal::~PseudoTerminal() {
    if (!status_) {
        kill(child_, SIGKILL);
        waitpid(child_, nullptr, 0);
    }
    close(master_);
    close(slave_);
}

void PseudoTerminal::type(std::string_view keys) const {
    REQUIRE(write(master_, keys.data(), keys.size()) == std::ssize(keys));
}

void PseudoTerminal::resize(int columns, int rows) {
    columns_ = columns;
    drawing_.assign(static_cast<std::size_t>(rows),
                    std::vector<std::string>(static_cast<std::size_t>(columns), " "));
    drawn_ = drawing_;
    control('H', 1);
    const winsize size{.ws_row = static_cast<unsigned short>(rows),
                       .ws_col = static_cast<unsigned short>(columns)};
    ioctl(master_, TIOCSWINSZ, &size);
}

void PseudoTerminal::send_signal(int signal) const { kill(child_, signal); }

void PseudoTerminal::hang_up() { close(std::exchange(master_, -1)); }

bool PseudoTerminal::eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            UNSCOPED_INFO(screen());
            return false;
        }
        read_some(10);
    }
    return true;
}

bool PseudoTerminal::shows(std::string_view text) {
    return eventually([&] { return screen().contains(text); });
}

std::optional<int> PseudoTerminal::status() {
    eventually([&] {
        if (int raw = 0; !status_ && waitpid(child_, &raw, WNOHANG) == child_)
            status_ = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
        return status_.has_value();
    });
    while (status_ && read_some(0)) {
    }
    return status_;
}

std::string PseudoTerminal::row(int number) const {
    std::string text;
    for (const std::string& cell : drawn_.at(static_cast<std::size_t>(number))) text += cell;
    return text;
}

std::string PseudoTerminal::screen() const {
    std::string text;
    for (int number = 0; number < std::ssize(drawn_); ++number) text += row(number) + '\n';
    return text;
}

bool PseudoTerminal::is_as_found() const {
    const auto undone = [&](std::string_view change, std::string_view undoing) {
        const std::size_t last = output_.rfind(change);
        return last == std::string::npos || output_.find(undoing, last) != std::string::npos;
    };
    termios now{};
    tcgetattr(slave_, &now);
    return now.c_lflag == settings_.c_lflag && now.c_iflag == settings_.c_iflag &&
           now.c_oflag == settings_.c_oflag && std::ranges::equal(now.c_cc, settings_.c_cc) &&
           undone("\x1b[?1049h", "\x1b[?1049l") && undone("\x1b[?25l", "\x1b[?25h") &&
           undone("\x1b[?7l", "\x1b[?7h");
}

bool PseudoTerminal::read_some(int milliseconds) {
    pollfd readable{.fd = master_, .events = POLLIN};
    if (poll(&readable, 1, milliseconds) <= 0) return false;
    std::array<char, 16384> buffer{};
    const ssize_t bytes = read(master_, buffer.data(), buffer.size());
    if (bytes <= 0) return false;
    output_.append(buffer.data(), static_cast<std::size_t>(bytes));
    while (interpreted_ < output_.size()) {
        const std::size_t length = interpret(std::string_view{output_}.substr(interpreted_));
        if (length == 0) break;
        interpreted_ += length;
    }
    return true;
}

std::size_t PseudoTerminal::interpret(std::string_view text) {
    if (text.starts_with("\x1bP")) { // A question to the terminal, which this one ignores.
        const std::size_t end = text.find("\x1b\\");
        return end == std::string_view::npos ? 0 : end + 2;
    }
    if (text.starts_with('\x1b')) {
        const std::size_t end = text.find_first_not_of("0123456789;? ", 2);
        if (end == std::string_view::npos) return 0;
        int count = 1;
        std::from_chars(&text[2], &text[end], count);
        control(text[end], count);
        return end + 1;
    }
    const CodePoint letter = first_code_point(text);
    if (!letter.code && text.size() < 4) return 0;
    if (text.front() == '\r') {
        x_ = 0;
    } else if (text.front() == '\n') {
        control('B', 1);
    } else if (text.front() != '\0') {
        put(text.substr(0, letter.bytes));
    }
    return letter.bytes;
}

void PseudoTerminal::put(std::string_view letter) {
    drawing_.begin()[y_].begin()[x_] = letter;
    // FTXUI draws every cell of every screen, and the bottom right one last.
    if (x_ == columns_ - 1 && y_ == std::ssize(drawing_) - 1) drawn_ = drawing_;
    control('C', 1);
}

void PseudoTerminal::control(char command, int count) {
    switch (command) {
    case 'A': y_ -= count; break;
    case 'B': y_ += count; break;
    case 'C': x_ += count; break;
    case 'D': x_ -= count; break;
    case 'H': x_ = y_ = 0; break;
    default: break;
    }
    x_ = std::clamp(x_, 0, columns_ - 1);
    y_ = std::clamp(y_, 0, static_cast<int>(drawing_.size()) - 1);
}

} // namespace tracecmp::testing
