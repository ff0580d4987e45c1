// Runs something again whenever a file is saved. It polls, which works wherever a file may lie,
// and for editors that save by renaming a new file over the old.
#pragma once

#include <functional>

#include "tools/cli/command.hpp"
#include "tools/jobs/request.hpp"

namespace tracecmp::cli {

/// Calls `run` now and after each save, on a cleared screen if there is one. Trouble that it throws
/// is shown, and the watching goes on until Ctrl-C. `run` notes the further files that it uses, and
/// those are then watched too. It gives the status of the last run.
Status watch(const Words& files, const std::function<Status(const project::NoteInput&)>& run);
/// Watches the request's files, their headers, and what its job takes from a Unity project.
Status watch(jobs::Request& request, const toolchain::CppFlags& flags,
             const std::function<Status()>& run);

/// Notes the headers of a C++ file, even those that do not exist yet, and the files that its flags
/// name.
void note_headers(const std::filesystem::path& file, const project::NoteInput& note,
                  const toolchain::CppFlags& flags = {});

/// --watch.
Flag watch_flag(bool& watches);

} // namespace tracecmp::cli
