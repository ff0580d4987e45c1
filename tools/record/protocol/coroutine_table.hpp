// The watched program's coroutines, by their frames' addresses. A coroutine stays here after its
// frame is freed, until that memory is used again, so that a late use of its handle can be named.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "tools/inspect/frame_type.hpp"
#include "tools/record/protocol/code_map.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::protocol {

struct Coroutine {
    int id = 0;
    std::string name;
    /// Null if the debug information does not describe the frame.
    const inspect::FrameType* type = nullptr;
    /// Until it is located, this is the block that its ramp allocated, or 0.
    Address frame = 0;
    bool is_located = false;
    /// Where its latest event happened.
    SourceLine place;

    /// From an await_resume to the next await_suspend.
    bool is_running = false;

    /// The stages of its life, in order.
    bool is_allocating = true;
    bool has_promise = false;
    bool has_ended = false;    ///< Its body has returned or thrown.
    bool is_destroyed = false; ///< By a call of destroy().
    bool is_freed = false;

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
    /// Whether it is a mistake to call that member of its handle now.
    [[nodiscard]] bool forbids(std::string_view member) const {
        return is_freed || ((has_ended || is_running) && member == "resume");
    }
    /// Names that mistake.
    [[nodiscard]] trace::Mistake misuse(std::string_view member, const SourceLine& where) const;
};

class CoroutineTable {
public:
    /// It takes the place of whichever coroutine had that frame before.
    void set_frame_address(const std::shared_ptr<Coroutine>& coroutine, Address frame);
    /// Null if there is none.
    [[nodiscard]] std::shared_ptr<Coroutine> with_frame(Address frame) const;
    void forget(Address frame) { by_frame_.erase(frame); }

    /// The frame that holds an address, if one that is not yet freed does.
    [[nodiscard]] std::optional<inspect::Block> frame_around(Address address) const;

private:
    std::map<Address, std::shared_ptr<Coroutine>> by_frame_;
};

} // namespace tracecmp::protocol
