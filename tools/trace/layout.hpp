#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace tracecmp::trace {

/// What some bytes of a state machine or a frame are for.
enum class Role : std::uint8_t {
    header,
    state,
    promise,
    parameter,
    local,
    awaiter,
    temporary,
    allocator,
    padding
};

/// The byte map of one coroutine's state machine or frame.
struct Layout {
    struct Member {
        /// As in Step::fields, where it has a value there.
        std::string name;
        std::string type;
        std::size_t offset = 0;
        std::size_t size = 0;
        Role role = Role::padding;
    };

    /// As in Step::coroutine.
    std::string coroutine;
    std::size_t size = 0;
    /// By offset. With the padding they cover every byte.
    std::vector<Member> members;
};

/// Sorts the members by offset, and names every gap as padding, so that they cover each byte once.
/// A member is cut short where the next begins, as when that one lies in a base's tail padding.
Layout with_padding(Layout layout);

} // namespace tracecmp::trace
