#pragma once

#include <array>
#include <iterator>
#include <string_view>

#include <dirent.h>

namespace tracecmp::process {

/// Calls `use` with each name in an open folder, apart from . and .. It allocates nothing, so it
/// may run in a signal handler, or between fork and exec.
void for_each_name(int folder, const auto& use) {
    alignas(dirent64) std::array<char, 2048> entries{};
    for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
        for (ssize_t at = 0; at < size;) {
            // NOLINTNEXTLINE(*-reinterpret-cast): that is what the kernel has written there.
            const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
            const std::string_view name = std::data(entry->d_name);
            if (name != "." && name != "..") use(std::data(entry->d_name));
            at += entry->d_reclen;
        }
    }
}

} // namespace tracecmp::process
