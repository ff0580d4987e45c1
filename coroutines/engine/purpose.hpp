#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace tracecmp::engine {

/// Why memory is allocated, as a short name. The engine has one purpose, and each variant makes
/// its own. A Purpose can be a template argument, and for that its members must be public.
struct Purpose {
    /// Queues, tables, the log: not the effect's memory, and never charged to it.
    static const Purpose engine;

    /// `text` has at most 15 bytes.
    constexpr explicit Purpose(std::string_view text) {
        characters.at(text.size()) = '\0';
        std::ranges::copy(text, characters.begin());
    }

    [[nodiscard]] constexpr std::string_view name() const { return characters.data(); }
    bool operator==(const Purpose&) const = default;

    std::array<char, 16> characters{};
};

inline constexpr Purpose Purpose::engine{"engine"};

} // namespace tracecmp::engine
