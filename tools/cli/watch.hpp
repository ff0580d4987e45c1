// Runs something again whenever a file is saved. It polls, which works wherever a file may lie,
// and for editors that save by renaming a new file over the old.
#pragma once

#include <functional>

#include "tools/cli/command.hpp"

namespace tracecmp::cli {

/// Calls `run` now and after each save, on a cleared screen if there is one. Trouble that it throws
/// is shown, and the watching goes on until Ctrl-C. After each run, `compiled` names the C++ files
/// that it used, and their headers are then watched too, even those that do not exist yet. So
/// are the files that it took from a Unity project. It gives the status of the last run.
Status watch(const Words& files, const std::function<Status()>& run,
             const std::function<Words()>& compiled);

/// --watch.
Flag watch_flag(bool& watches);

} // namespace tracecmp::cli
