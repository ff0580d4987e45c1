// Where an object was made, and where it died.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/record/protocol/coroutine.hpp"
#include "tools/record/protocol/mistakes/shadow.hpp"

namespace tracecmp::protocol {

struct DeadObject {
    enum class Kind : std::uint8_t { temporary, variable, heap_block };
    enum class End : std::uint8_t { statement, scope, function, frame, freed };

    Kind kind = Kind::heap_block;
    /// Of a variable.
    std::string name;
    /// The function of `made` is the one that it belongs to.
    Site made;
    /// It died at the end of this, or was freed.
    End end = End::freed;
    Site died;
};

/// A member of a coroutine's frame that has died.
DeadObject dead_member(const Coroutine& owner, const inspect::FrameType::Member& member);

/// Describes the objects that the sanitizer has seen die.
struct DeadObjects {
    CodeMap* code = nullptr;
    /// See scope_ends.hpp.
    bool has_scope_ends = false;

    [[nodiscard]] DeadObject of(const shadow::Variable& variable) const;
    /// Whatever has died at that address. A heap block gives way to the variable that owned it, if
    /// that is known. Empty if the sanitizer has no record.
    [[nodiscard]] std::optional<DeadObject> at(Address address) const;
};

} // namespace tracecmp::protocol
