#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "coroutines/engine/compatibility/cause_names.hpp"

namespace tracecmp::engine {

/// Why memory is allocated, as a short name. The engine has one cause, and each variant makes its
/// own. A Cause can be a template argument.
struct Cause : CausesOfVersion01 {
    /// Queues, tables, the log: not the effect's memory, and never charged to it.
    static const Cause engine;

    constexpr Cause() : Cause{"engine"} {}
    /// `text` has at most 15 bytes.
    constexpr explicit Cause(std::string_view text) {
        characters.at(text.size()) = '\0';
        std::ranges::copy(text, characters.begin());
    }

    [[nodiscard]] constexpr std::string_view name() const { return characters.data(); }
    friend constexpr bool operator==(const Cause& a, const Cause& b) {
        return a.characters == b.characters;
    }

    std::array<char, 16> characters{};
};

inline constexpr Cause Cause::engine{"engine"};

} // namespace tracecmp::engine
