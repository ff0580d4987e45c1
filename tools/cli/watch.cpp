#include "tools/cli/watch.hpp"

#include <utility>

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/output.hpp"
#include "tools/toolchain/diagnostics.hpp"

namespace tracecmp::cli {
namespace {

constexpr int milliseconds_between_looks = 50;

std::string stamp_of(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return {};
    return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec);
}

/// False if stdout is a pipe or a terminal whose other end has gone.
bool pause_while_read() {
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, milliseconds_between_looks) <= 0;
}

} // namespace

void Watcher::add(const std::filesystem::path& file) { stamps_.try_emplace(file, stamp_of(file)); }

bool Watcher::look() {
    bool changed = false;
    for (auto& [file, stamp] : stamps_) {
        const std::string before = std::exchange(stamp, stamp_of(file));
        changed = changed || before != stamp;
    }
    return changed;
}

bool Watcher::wait_for_change() {
    for (bool saving = false; pause_while_read();) {
        const bool changed = look();
        if (saving && !changed) return true;
        saving = changed;
    }
    return false;
}

void watch(const std::vector<std::filesystem::path>& files,
           const std::function<void(Watcher&)>& run) {
    Watcher watcher;
    for (const std::filesystem::path& file : files) watcher.add(file);
    do {
        if (isatty(STDOUT_FILENO) != 0) print("\x1b[H\x1b[2J");
        flush();
        try {
            run(watcher);
        } catch (const toolchain::CompileError& error) {
            watcher.add(error.first.path); // It may be a header.
            tell(error.what());
        } catch (const Trouble& trouble) {
            tell(trouble.what());
        }
        flush();
        tell("waiting for a save; Ctrl-C ends this");
    } while (watcher.wait_for_change());
}

} // namespace tracecmp::cli
