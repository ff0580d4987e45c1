// What a project's settings say about how Unity compiles its scripts for a desktop player.
#pragma once

#include "tools/project/project.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::project {

/// From ProjectSettings.asset and csc.rsp, with the keys that the host's Compile/Symbols.cs reads.
/// If one of those files cannot be read, "unread" says so.
trace::Json player_settings(const Project& project);

} // namespace tracecmp::project
