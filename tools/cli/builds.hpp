// The flags that say how C++ is compiled. Each combination of their values is a build, and gets a
// column of its own.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "tools/toolchain/recipe.hpp"

namespace tracecmp::cli {

/// --compiler, --opt and --protocol.
Flags build_flags();

struct Build {
    /// "clang -O2". Empty if no flag asks for a build.
    std::string label;
    toolchain::Recipe recipe;

    /// For the column of that subject in this build.
    [[nodiscard]] std::string name_for(const std::string& subject) const {
        return label.empty() ? subject : subject + ' ' + label;
    }
};

/// Whether --compiler or --opt is given.
bool asks_for_builds(const Invocation& invocation);

/// Gives at least one build. Throws Trouble for an unknown compiler or level.
std::vector<Build> builds_from(const Invocation& invocation);

} // namespace tracecmp::cli
