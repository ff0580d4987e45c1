// Runs another program. Arguments go to it as they are, never through a shell, and neither it nor
// anything that it starts outlives this object or this process.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "tools/process/descriptor.hpp"

namespace tracecmp::process {

using Seconds = std::chrono::duration<double>;

/// Starting a C# runtime on a busy machine is not the effect's time.
inline constexpr Seconds time_to_start{60.0};

/// What a child may use before it is killed.
struct Limits {
    /// The longest that it may go without writing a line.
    Seconds silence{};
    std::size_t resident_bytes = std::size_t{8} << 30U;
};

/// For a child that runs an effect, and so writes a line a frame: 5 s and 1 GiB, unless
/// $TRACECMP_FRAME_SECONDS or $TRACECMP_MEMORY_MIB gives another number.
Limits effect_limits();

/// How long a frame of more than a thousand steps may take before the child itself gives up, and
/// blames runaway coroutines. It is four fifths of the frame's limit, so that the child comes
/// first, unless $TRACECMP_RUNAWAY_SECONDS gives another number.
Seconds runaway_time();

/// How long it may take to compile and judge one attempt of many: 120 s, unless
/// $TRACECMP_CHECK_SECONDS gives another number.
Seconds check_time();

struct Launch {
    /// The first is the program's path.
    std::vector<std::string> arguments;
    /// Added to this process's own.
    std::map<std::string, std::string> environment;
    /// Whether its stdout and stderr go to our stderr, as progress, instead of into output().
    bool show_output = false;
    /// Whether its stdout is read as its lines are, apart from its stderr.
    bool answers_on_stdout = false;
    /// Its current folder, if that is not to be ours.
    std::filesystem::path folder;
};

struct Exit {
    enum class Kind : std::uint8_t { exited, signalled, timed_out, out_of_memory };
    Kind kind = Kind::exited;
    /// The exit status, or the signal.
    int code = 0;

    [[nodiscard]] bool succeeded() const { return kind == Kind::exited && code == 0; }
};

class ChildProcess {
public:
    /// Throws Trouble if the program cannot be started.
    explicit ChildProcess(const Launch& launch);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// The next line that the child writes to descriptor 3. Empty once the child has ended, or
    /// has been killed for breaking `limits`; exit() then says which.
    std::optional<std::string> read_line(Limits limits);

    /// What it wrote after its last line break.
    [[nodiscard]] std::string unfinished_line() const { return unread_.substr(next_line_); }
    [[nodiscard]] Exit exit() const { return exit_; }
    /// Its stdout and stderr. Of a flood, the beginning and the end.
    [[nodiscard]] const std::string& output() const { return output_; }

private:
    /// Reads what there is, waiting a moment for it. Says whether anything came.
    bool pump(int milliseconds);
    [[nodiscard]] std::size_t resident_bytes() const;
    void end_if_too_large();
    void end(std::optional<Exit::Kind> why = {}) noexcept;

    pid_t pid_ = 0;
    std::size_t most_resident_bytes_ = Limits{}.resident_bytes;
    Descriptor lines_pipe_;
    Descriptor output_pipe_;
    Descriptor lifeline_;
    /// The lines before `next_line_` have been given out. They are dropped before more is read.
    std::string unread_;
    std::size_t next_line_ = 0;
    std::string output_;
    Exit exit_;
};

struct Finished {
    Exit exit;
    std::string output;
    std::vector<std::string> lines;
};

/// For compilers and installers, which may be slow and large.
Finished run_to_end(const Launch& launch);

/// The lines that a helper prints on stdout, or none if it fails. Its stderr is never part of the
/// answer: a shell, a wrapper or the loader may print a warning there.
std::vector<std::string> ask(Launch launch);

/// The first executable of that name on PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

} // namespace tracecmp::process
