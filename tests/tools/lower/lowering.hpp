// For tests that run `tracecmp lower` on a few lines.
#pragma once

#include <map>
#include <string>

#include "tests/support/script.hpp"

namespace tracecmp::testing {

inline Ran run_lower(const std::string& text, Words flags = {},
                     const std::map<std::string, std::string>& environment = {}) {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", text);
    flags.insert(flags.begin(), {"lower", "Script.cs", "--width", "400"});
    Setting setting = folder.setting();
    setting.environment = environment;
    return tracecmp(flags, setting);
}

} // namespace tracecmp::testing
