#include "coroutines/awaitable/frame_pool.hpp"

#include <algorithm>

namespace tracecmp::awaitable {
namespace {

// Blocks double, so that a few coroutines take little, but only up to here, so that the unused
// part of the last block stays small compared with the rest.
constexpr std::size_t most_frames_per_block = 1024;

} // namespace

FramePool::~FramePool() {
    for (void* block : blocks_) ::operator delete(block);
}

void FramePool::grow(std::size_t size_class) {
    const std::size_t frame_bytes = size_class * alignment;
    std::size_t& frames = classes_[size_class].next_block_frames;

    const engine::AllocationLabel label{growth};
    void*& block = blocks_.emplace_back();
    block = ::operator new(frames * frame_bytes);

    // Last frame first, so that they are handed out in address order.
    for (std::size_t i = frames; i-- > 0;) {
        deallocate(static_cast<std::byte*>(block) + i * frame_bytes, frame_bytes);
    }
    frames = std::min(2 * frames, most_frames_per_block);
}

} // namespace tracecmp::awaitable
