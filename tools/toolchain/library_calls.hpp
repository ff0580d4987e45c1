// A library that was built beforehand has no hooks. If it defines the members of an awaiter or of a
// promise, the watcher would not see the user's coroutines call them. So the linker sends each such
// call through a stub, which tools/record/protocol/library_calls.cpp has the other half of.
// Coroutines that are compiled into such a library stay unseen.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/toolchain/cpp_flags.hpp"

namespace tracecmp::toolchain {

/// Writes the stubs that these object files need into `folder`, and gives the arguments that link
/// them.
Words stubs_for(const std::vector<std::filesystem::path>& objects,
                const std::filesystem::path& folder);

/// Whether a library's symbols show that coroutines are compiled into it.
bool has_coroutines(const std::filesystem::path& library);

} // namespace tracecmp::toolchain
