#include "tools/process/child_process.hpp"

#include <array>
#include <fstream>
#include <ranges>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/process/process_group.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::process {
namespace {

constexpr std::size_t most_output = std::size_t{256} * 1024;
constexpr std::size_t longest_line = std::size_t{256} * 1024 * 1024;

/// While one child is waited for, the others run on, so the memory of all of them is watched.
std::vector<ChildProcess*>& living() {
    thread_local std::vector<ChildProcess*> children;
    return children;
}

} // namespace

ChildProcess::ChildProcess(const Launch& launch) {
    Pipe lines;
    Pipe output;
    Pipe lifeline;
    const int errors = launch.show_output ? STDERR_FILENO : output.writing.number();
    pid_ =
        start_group(launch, {.output = launch.answers_on_stdout ? lines.writing.number() : errors,
                             .errors = errors,
                             .lines = lines.writing.number(),
                             .lifeline = lifeline.reading.number()});
    lifeline_ = std::move(lifeline.writing);
    lines_pipe_ = std::move(lines.reading);
    output_pipe_ = std::move(output.reading);
    living().push_back(this);
}

ChildProcess::~ChildProcess() {
    std::erase(living(), this);
    end();
}

std::optional<std::string> ChildProcess::read_line(Limits limits) {
    most_resident_bytes_ = limits.resident_bytes;
    const auto deadline = std::chrono::steady_clock::now() + limits.silence;
    for (std::size_t searched = next_line_;;) {
        if (const std::size_t end = unread_.find('\n', searched); end != std::string::npos) {
            const std::size_t start = std::exchange(next_line_, end + 1);
            return unread_.substr(start, end - start);
        }
        unread_.erase(0, std::exchange(next_line_, 0));
        searched = unread_.size();

        if (pid_ == 0) {
            // What it wrote before it ended is still in the pipes.
            if (!pump(0) || std::chrono::steady_clock::now() > deadline) return std::nullopt;
        } else if (has_exited(pid_)) {
            end();
        } else if (unread_.size() > longest_line) {
            end(Exit::Kind::out_of_memory);
        } else if (std::chrono::steady_clock::now() > deadline) {
            end(Exit::Kind::timed_out);
        } else {
            pump(lines_pipe_.is_open() || output_pipe_.is_open() ? 20 : 1);
            for (ChildProcess* child : living()) child->end_if_too_large();
        }
    }
}

bool ChildProcess::pump(int milliseconds) {
    std::array<pollfd, 2> pipes{
        {{lines_pipe_.number(), POLLIN, 0}, {output_pipe_.number(), POLLIN, 0}}};
    if (poll(pipes.data(), pipes.size(), milliseconds) <= 0) return false;
    const bool got_lines = pipes[0].revents != 0 && lines_pipe_.read_some(unread_);
    const bool got_output = pipes[1].revents != 0 && output_pipe_.read_some(output_);
    if (output_.size() > most_output) {
        output_.replace(most_output / 2, output_.size() - most_output * 3 / 4, "\n...\n");
    }
    return got_lines || got_output;
}

/// Watched from here, because neither .NET nor AddressSanitizer starts under an RLIMIT_AS.
std::size_t ChildProcess::resident_bytes() const {
    std::ifstream statm{fmt::format("/proc/{}/statm", pid_)};
    std::size_t total_pages = 0;
    std::size_t resident_pages = 0;
    statm >> total_pages >> resident_pages;
    return resident_pages * static_cast<std::size_t>(getpagesize());
}

void ChildProcess::end_if_too_large() {
    if (pid_ != 0 && resident_bytes() > most_resident_bytes_) end(Exit::Kind::out_of_memory);
}

void ChildProcess::end(std::optional<Exit::Kind> why) noexcept {
    if (pid_ == 0) return;
    const int status = end_group(std::exchange(pid_, 0));
    exit_ = WIFSIGNALED(status) ? Exit{why.value_or(Exit::Kind::signalled), WTERMSIG(status)}
                                : Exit{Exit::Kind::exited, WEXITSTATUS(status)};
}

Finished run_to_end(const Launch& launch) {
    constexpr Limits generous{.silence = std::chrono::hours{1}};
    ChildProcess child{launch};
    Finished finished;
    while (auto line = child.read_line(generous)) finished.lines.push_back(std::move(*line));
    finished.exit = child.exit();
    finished.output = child.output();
    return finished;
}

std::vector<std::string> ask(Launch launch) {
    launch.answers_on_stdout = true;
    Finished helper = run_to_end(launch);
    if (!helper.exit.succeeded()) return {};
    return std::move(helper.lines);
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
    for (const std::string path = environment("PATH");
         const auto folder : std::views::split(path, ':')) {
        const auto program = std::filesystem::path{std::string_view{folder}} / name;
        std::error_code ignored;
        if (is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0)
            return absolute(program);
    }
    return std::nullopt;
}

} // namespace tracecmp::process
