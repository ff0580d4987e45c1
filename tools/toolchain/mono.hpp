// Stock Mono 6.12. Unity's runtime is a fork of it, and its Roslyn compiles C# 9, as Unity's does.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace tracecmp::toolchain {

struct Mono {
    std::filesystem::path prefix;

    [[nodiscard]] std::filesystem::path program() const { return prefix / "bin/mono-sgen"; }
    /// Holds the class library, and Roslyn.
    [[nodiscard]] std::filesystem::path libraries() const { return prefix / "lib/mono/4.5"; }
};

/// The one that tracecmp installed, or else that on PATH.
std::optional<Mono> find_mono();

/// An installer that has no network is slow to fail, so a run that can do without Mono does not try
/// again at once.
enum class Retry : std::uint8_t { now, after_a_day };

/// The same, installed from conda-forge if there is none. Throws Trouble that says why not.
const Mono& require_mono(Retry retry = Retry::now);

} // namespace tracecmp::toolchain
