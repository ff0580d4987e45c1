// What a compiler, or one of our own translators, has to say about a line of the user's code.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tools/support/trouble.hpp"

namespace tracecmp {

struct Diagnostic {
    enum class Severity : std::uint8_t { error, warning };

    /// As the user would name the file from the current folder.
    std::string path;
    int line = 0; ///< 0 if there is none.
    std::string message;
    int column = 0; ///< From 1, or 0 if it is not known.
    Severity severity = Severity::error;

    [[nodiscard]] bool is_error() const { return severity == Severity::error; }
    /// "fade.cpp:7: 'alpha' was not declared in this scope"
    [[nodiscard]] std::string text() const {
        return line == 0 ? fmt::format("{}: {}", path, message)
                         : fmt::format("{}:{}: {}", path, line, message);
    }

    bool operator==(const Diagnostic&) const = default;
};

/// Trouble with the user's code. what() sums it up for a terminal, and an editor marks each line.
class TroubleInCode : public Trouble {
public:
    TroubleInCode(const std::string& summary, std::vector<Diagnostic> all)
        : Trouble{"{}", summary}, diagnostics{std::move(all)} {}

    std::vector<Diagnostic> diagnostics;
};

} // namespace tracecmp
