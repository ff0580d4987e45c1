// Runs a program that nobody trusts, under bubblewrap. It gets a file system, a process table and
// an empty network of its own, and all of those end with it.
//
// sandbox/ has the parts: mounts says what it sees, call_filter what it may ask of the kernel, and
// supervisor measures what it uses. docs/guides/server-safety.md says what all this is good for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "tools/process/child_process.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::process {

enum class Cap : std::uint8_t { time, memory, processes, disk, output };

/// What the program may use, together with all that it starts.
struct Caps {
    Seconds time{60.0};
    /// Its files are in memory, so they count here too.
    std::size_t memory_bytes = std::size_t{2} << 30U;
    /// Each thread counts as one.
    std::size_t processes = 256;
    std::size_t disk_bytes = std::size_t{512} << 20U;
    /// Folders and links count too.
    std::size_t files = 10'000;
    /// Of stdout and stderr together.
    std::size_t output_bytes = std::size_t{16} << 20U;
};

/// The defaults, but for those that a variable such as $TRACECMP_JOB_SECONDS sets.
Caps job_caps();

/// A sentence that names the cap and its size.
std::string explain(Cap cap, const Caps& caps);

/// What the program sees of the machine. Each file or folder appears at its own path, and one that
/// is not there is left out.
struct View {
    std::vector<std::filesystem::path> readable;
    /// What is written there stays, and counts against no cap. So this is for trusted runs.
    std::vector<std::filesystem::path> writable;
    /// Not shown, even though a readable folder holds them. What is named inside them is shown.
    std::vector<std::filesystem::path> hidden;
};

/// The program's current folder.
inline constexpr std::string_view sandbox_folder = "/job";

struct SandboxLaunch {
    std::filesystem::path bubblewrap;
    /// The first is the program's path, which must be in the view.
    std::vector<std::string> arguments;
    /// All of it: nothing is inherited.
    std::map<std::string, std::string> environment;
    /// Their texts, by their paths from sandbox_folder.
    std::map<std::string, std::string> files;
    View view;
    Caps caps;
};

struct SandboxExit {
    /// As a shell gives it, so 128 + N is signal N.
    int status = 0;
    /// Whatever bytes it wrote, up to the cap.
    std::string out;
    std::string err;
    /// Why it was stopped, if it was.
    std::optional<Cap> cap;
};

/// bubblewrap gave up before the program started. The message is bubblewrap's.
class NoSandbox : public Trouble {
public:
    explicit NoSandbox(std::string_view why) : Trouble{"{}", why} {}
};

/// When this returns, or this process dies, nothing is left of the sandbox. A request to `stop`
/// counts as the end of its time. Several threads may call it at once.
SandboxExit run_in_sandbox(const SandboxLaunch& launch, const std::stop_token& stop = {});

} // namespace tracecmp::process
