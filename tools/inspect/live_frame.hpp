#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/inspect/frame_type.hpp"
#include "tools/inspect/memory.hpp"
#include "tools/inspect/value_reader.hpp"
#include "tools/trace/layout.hpp"
#include "tools/trace/value.hpp"

namespace tracecmp::inspect {

/// Whether a coroutine frame seems to begin there. In GCC, Clang and MSVC it begins with pointers
/// to its resume and destroy functions, and the first becomes null when the body ends.
bool looks_like_frame(const Memory& memory, Address address);

/// One coroutine's frame, as it is now. It is a view: use it before the coroutine runs again.
class LiveFrame {
public:
    /// Empty unless a frame begins there, and the debug information describes it.
    static std::optional<LiveFrame> at(const Memory& memory, Address address);

    [[nodiscard]] Address address() const { return address_; }
    /// The function's, as C# would spell it: "TimeWarp".
    [[nodiscard]] std::string name() const;
    [[nodiscard]] const FrameType& type() const { return *type_; }
    [[nodiscard]] bool finished() const;

    /// The resume index, the parameters and the locals. A member that holds another coroutine, as
    /// a loop over a generator does, is followed by that one's fields under dotted names, and that
    /// frame is added to `visited`, as this one is.
    [[nodiscard]] std::vector<trace::Field> fields(std::vector<LiveFrame>& visited) const;

    [[nodiscard]] std::uint64_t resume_index() const;
    [[nodiscard]] Object object_of(const FrameType::Member& member) const;
    /// The coroutine of the first std::coroutine_handle in `object`. A reference is followed within
    /// this frame, because that is how a range-for holds its range.
    [[nodiscard]] std::optional<LiveFrame> frame_held_by(Object object, int hops = 1) const;

    /// The outermost of the generators that yield this one's elements_of; itself if none does.
    [[nodiscard]] LiveFrame outermost() const;

    /// With the bytes that its allocator asked for beyond the frame, if it has a block to itself.
    [[nodiscard]] trace::Layout layout(bool has_own_block) const;

    /// If the body has not begun, fills the members that it will write with `unwritten`, and says
    /// true. For a frame whose memory has been used before.
    [[nodiscard]] bool clear_if_not_started() const;

private:
    LiveFrame(const Memory& memory, const FrameType& type, Address address)
        : memory_{&memory}, type_{&type}, address_{address} {}

    [[nodiscard]] std::optional<LiveFrame> parent() const;
    void add_fields(const std::string& prefix, int depth, std::vector<trace::Field>& fields,
                    std::vector<LiveFrame>& visited) const;

    const Memory* memory_;
    const FrameType* type_;
    Address address_;
};

} // namespace tracecmp::inspect
