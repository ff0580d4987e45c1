// What tracecmp can do on this machine. Looking is quick and installs nothing. Preparing goes the
// way that real use goes, so it leaves in the cache exactly what real use will ask for.
#pragma once

#include <string>
#include <vector>

namespace tracecmp::doctor {

struct Ability {
    std::string name;
    /// Says what provides it. Throws Trouble that says what is lost without it, and how to get it.
    std::string (*look)() = nullptr;
    /// Installs and builds all that it needs, and tries it. Null if there is nothing to get.
    void (*prepare)() = nullptr;
    /// Whether a machine is ready without it.
    bool is_optional = false;
};

/// Each needs only those before it.
std::vector<Ability> abilities();

} // namespace tracecmp::doctor
