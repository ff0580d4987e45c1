// The ways in which a coroutine frame refers to other objects.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "tools/inspect/value_reader.hpp"

namespace tracecmp::inspect {

/// A pointer or a reference in a frame, or in an object that the frame refers to.
struct Link {
    /// The member of the frame from which it is reached.
    const FrameType::Member* root = nullptr;
    /// The member that has it, of the frame or of the object that `via` leads to.
    const Type::Member* holder = nullptr;
    /// The index of the link that leads to that object. Empty for a link in the frame.
    std::optional<std::size_t> via;
    /// That of the pointer or the reference.
    const Type* type = nullptr;
    Address target = 0;
};

/// Those of the frame's own members come first, and among them the parameters'. Links that are
/// null, unwritten or a handle's are left out. One is followed if `is_mapped` says that it can be.
std::vector<Link> links_of(const FrameType& type, Address frame,
                           const std::function<bool(Block)>& is_mapped);

/// What a pointer, a reference or a view refers to. Empty for another type, or if it is not set.
std::optional<Address> target_of(const Memory& memory, Object object);

} // namespace tracecmp::inspect
