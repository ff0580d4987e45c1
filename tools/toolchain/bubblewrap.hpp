// bubblewrap, the program that makes a sandbox.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tracecmp::toolchain {

struct Bubblewrap {
    std::filesystem::path program;
    /// "0.11.1"
    std::string version;
};

/// The machine's own if it is 0.8 or later, since Ubuntu's AppArmor allows no other. Or else the
/// one that tracecmp installed.
std::optional<Bubblewrap> find_bubblewrap();

/// The same, installed from conda-forge if there is none. Throws Trouble that says how to get one.
Bubblewrap require_bubblewrap();

/// Sentences for one that could not make a sandbox: what forbids that, and how to allow it.
/// `settings` is where the kernel's are read.
std::string how_to_allow_sandboxes(const std::filesystem::path& settings = "/proc/sys");

} // namespace tracecmp::toolchain
