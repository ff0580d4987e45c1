#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tracecmp::trace {

/// How a variant is written, which decides how its source and its steps are read.
enum class Style : std::uint8_t { csharp, lowered, generator, awaitable, other };

/// A `yield return`, a `co_yield`, a `co_await`, or a machine's `state = n;`.
struct SuspensionPoint {
    int line = 0;
    /// For a machine: its class, its name in C#, and n.
    std::string machine;
    std::string csharp_type;
    int state = 0;
    /// For a machine: the line of the `case n:` that resumes it, or 0.
    int case_line = 0;
};

/// The file that a variant was compiled from.
struct Source {
    std::string path;
    std::string text;
    /// Of generated code: its suspension points, which its text alone would not show.
    std::vector<SuspensionPoint> known_points;

    /// Without its indentation. Lines count from 1; one that is not there is empty.
    [[nodiscard]] std::string_view line(int number) const;
    /// The first line that contains `snippet`, or 0.
    [[nodiscard]] int line_of(std::string_view snippet) const;
};

} // namespace tracecmp::trace
