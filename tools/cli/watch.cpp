#include "tools/cli/watch.hpp"

#include <chrono>
#include <map>
#include <utility>

#include <poll.h>
#include <unistd.h>

#include "tools/cli/output.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/cpp_compiler.hpp"

namespace tracecmp::cli {
namespace {

using Time = FileStamp::Time;

constexpr int milliseconds_between_looks = 50;

/// False if stdout is a pipe or a terminal whose other end has gone.
bool pause_while_read() {
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, milliseconds_between_looks) <= 0;
}

std::vector<std::filesystem::path> headers_of(const std::filesystem::path& file) {
    try {
        return toolchain::headers_of(source::read_source(file));
    } catch (const Trouble&) {
        return {}; // The run has met the same trouble, and shown it.
    }
}

class Watcher {
public:
    /// A file that has changed since `read_at` counts as saved.
    void add(const std::filesystem::path& file, Time read_at = Time::max()) {
        const FileStamp stamp = stamp_of(file);
        stamps_.try_emplace(file, stamp.changed > read_at ? FileStamp{} : stamp);
    }

    /// Returns true once a file has changed and the saving is over, or false once nobody reads
    /// our output any more.
    bool wait_for_change() {
        for (bool saving = false; pause_while_read();) {
            const bool changed = look();
            if (saving && !changed) return true;
            saving = changed;
        }
        return false;
    }

private:
    /// Says whether any file has changed since the last look.
    bool look() {
        bool changed = false;
        for (auto& [file, stamp] : stamps_) {
            const FileStamp before = std::exchange(stamp, stamp_of(file));
            changed = changed || before != stamp;
        }
        return changed;
    }

    std::map<std::filesystem::path, FileStamp> stamps_;
};

} // namespace

Status watch(const Words& files, const std::function<Status()>& run,
             const std::function<Words()>& compiled) {
    if (files.empty()) throw Trouble{"--watch applies to files, and none is named"};
    Status last = Status::trouble;
    Watcher watcher;
    for (const std::string& file : files) watcher.add(file);
    do {
        if (isatty(STDOUT_FILENO) != 0) print("\x1b[H\x1b[2J");
        flush();
        const Time began = std::chrono::system_clock::now();
        try {
            last = run();
        } catch (const Trouble& trouble) {
            tell(trouble.what());
            last = Status::trouble;
        }
        flush();
        for (const std::string& file : compiled()) {
            for (const std::filesystem::path& header : headers_of(file)) watcher.add(header, began);
        }
        for (const std::filesystem::path& file : source::found_inputs()) watcher.add(file, began);
        tell("waiting for a save; Ctrl-C ends this");
    } while (watcher.wait_for_change());
    return last;
}

Flag watch_flag(bool& watches) {
    return {"--watch", "", "Run again whenever one of the files is saved.", sets(watches, true)};
}

} // namespace tracecmp::cli
