// Programs written for the first release label their allocations with this enum. It keeps them
// compiling, and gains no more names: tracecmp itself uses Purpose.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace tracecmp::engine {

enum class Cause : std::uint8_t {
    engine,
    state_machine,
    coroutine_wrapper,
    wait,
    box,
    closure,
    delegate,
    string,
    frame_pool,
};

/// The name of the Purpose that each Cause stands for.
inline constexpr std::array<std::string_view, 9> cause_names{
    "engine",  "state machine", "Coroutine", "wait object", "box",
    "closure", "delegate",      "string",    "pool growth"};

/// A program may have made a Cause of its own from a number.
constexpr std::string_view name_of(Cause cause) {
    const std::size_t index = std::to_underlying(cause);
    return index < cause_names.size() ? cause_names[index] : "other";
}

/// For any other name, it gives the value after the enum's last.
constexpr Cause cause_named(std::string_view name) {
    return static_cast<Cause>(std::ranges::find(cause_names, name) - cause_names.begin());
}

} // namespace tracecmp::engine
