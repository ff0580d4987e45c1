// What the watcher knows of one call of a coroutine function.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/inspect/frame_type.hpp"
#include "tools/record/protocol/code_map.hpp"

namespace tracecmp::protocol {

struct Coroutine {
    int id = 0;
    std::string name;
    /// Null if the debug information does not describe the frame.
    const inspect::FrameType* type = nullptr;
    Site heading;
    /// Null if its text is not known.
    const source::Body* body = nullptr;
    /// The coroutine that was running when this one was called, if any.
    std::weak_ptr<Coroutine> caller;
    /// Until it is located, this is the block that its ramp allocated, or 0.
    Address frame = 0;
    bool is_located = false;
    /// Where its latest event happened. Never null.
    const Site* place = &heading;
    /// Null until it comes there.
    const Site* initial_suspension = nullptr;
    /// Who called destroy(), or else where its frame freed itself.
    Site end;

    /// From an await_resume to the next await_suspend.
    bool is_running = false;
    /// From an await_suspend to the next await_resume.
    bool is_suspended = false;
    bool has_suspended = false;
    /// A mistake with its handle or its frame has been named. What follows from that is not.
    bool is_misused = false;

    /// The stages of its life, in order.
    bool is_allocating = true;
    bool has_promise = false;
    bool has_begun = false;    ///< It is past its initial suspension.
    bool has_ended = false;    ///< Its body has returned or thrown.
    bool is_destroyed = false; ///< By a call of destroy().
    bool is_freed = false;

    /// "greet #1"
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool is_library() const { return !heading.is_own(); }
    /// Empty until the address and the type of its frame are known.
    [[nodiscard]] inspect::Block block() const {
        return {frame, frame != 0 && type != nullptr ? type->size : 0};
    }

    /// Whether a block that has just been allocated is for its frame. An allocator may add a few
    /// words of its own, but a much larger block is a pool's.
    [[nodiscard]] bool fits_new_block(inspect::Block block) const {
        constexpr std::size_t most_added = 128;
        return is_allocating && type != nullptr && block.size >= type->size &&
               block.size <= type->size + most_added;
    }
    /// Whether its frame is at that address, for all that is known.
    [[nodiscard]] bool may_be_at(Address address) const {
        return !is_freed && (frame == address || frame == 0);
    }

    /// The declarations that a local of its frame may stand for. There are several if the
    /// debug information cannot tell apart those of one name, and none for a compiler's own local.
    [[nodiscard]] std::vector<const source::Local*>
    declarations_of(const inspect::FrameType::Member& local) const;
};

/// The coroutines that are under way on a thread, innermost first.
using Running = std::vector<std::shared_ptr<Coroutine>>;

} // namespace tracecmp::protocol
