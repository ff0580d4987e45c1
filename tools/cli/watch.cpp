#include "tools/cli/watch.hpp"

#include <algorithm>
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

using Stamps = std::map<std::filesystem::path, FileStamp>;

constexpr int milliseconds_between_looks = 50;

/// False if stdout is a pipe or a terminal whose other end has gone.
bool pause_while_read() {
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, milliseconds_between_looks) <= 0;
}

/// Says whether any file has changed since the last look.
bool look_at(Stamps& stamps) {
    bool changed = false;
    for (auto& [file, stamp] : stamps) {
        const FileStamp before = std::exchange(stamp, stamp_of(file));
        changed = changed || before != stamp;
    }
    return changed;
}

/// Returns true once a file has changed and the saving is over, or false once nobody reads our
/// output any more.
bool wait_for_change(Stamps& stamps) {
    for (bool saving = false; pause_while_read();) {
        const bool changed = look_at(stamps);
        if (saving && !changed) return true;
        saving = changed;
    }
    return false;
}

} // namespace

void note_headers(const std::filesystem::path& file, const project::NoteInput& note,
                  const toolchain::CppFlags& flags) {
    try {
        std::ranges::for_each(flags.library_files(), note);
        if (flags.database) note(toolchain::database_file(*flags.database));
        std::ranges::for_each(toolchain::headers_of(source::read_source(file), flags), note);
    } catch (const Trouble&) {
        return; // The run meets the same trouble, and shows it.
    }
}

Status watch(const Words& files, const std::function<Status(const project::NoteInput&)>& run) {
    if (files.empty()) throw Trouble{"--watch applies to files, and none is named"};
    Status last = Status::trouble;
    Stamps stamps;
    for (const std::string& file : files) stamps.emplace(file, stamp_of(file));
    do {
        if (isatty(STDOUT_FILENO) != 0) print("\x1b[H\x1b[2J");
        flush();
        const FileStamp::Time began = std::chrono::system_clock::now();
        try {
            last = run([&](const std::filesystem::path& file) {
                // One that has changed since the run began counts as saved.
                const FileStamp stamp = stamp_of(file);
                stamps.try_emplace(file, stamp.changed > began ? FileStamp{} : stamp);
            });
        } catch (const Trouble& trouble) {
            tell(trouble.what());
            last = Status::trouble;
        }
        flush();
        tell("waiting for a save; Ctrl-C ends this");
    } while (wait_for_change(stamps));
    return last;
}

Status watch(jobs::Request& request, const toolchain::CppFlags& flags,
             const std::function<Status()>& run) {
    return watch(request.files(), [&](const project::NoteInput& note) {
        request.note_input = note;
        for (const std::string& file : request.named(jobs::Kind::cpp))
            note_headers(file, note, flags);
        return run();
    });
}

Flag watch_flag(bool& watches) {
    return {"--watch", "", "Run again whenever one of the files is saved.", sets(watches, true)};
}

} // namespace tracecmp::cli
