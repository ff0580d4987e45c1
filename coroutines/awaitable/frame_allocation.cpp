// operator delete is told only an address and a size, so each frame is followed by a pointer to its
// pool, or by null if it came from the heap.
#include "coroutines/awaitable/frame_allocation.hpp"

#include <new>

#include "coroutines/awaitable/runner.hpp"

namespace tracecmp::awaitable {
namespace {

struct Trailer {
    FramePool* pool;
};

// A frame begins with two function pointers, so its size keeps the trailer aligned.
void* trailer_of(void* frame, std::size_t bytes) { return static_cast<std::byte*>(frame) + bytes; }

void* allocate_from(FramePool* pool, std::size_t bytes) {
    const std::size_t total = bytes + sizeof(Trailer);
    void* frame = pool != nullptr ? pool->allocate(total) : ::operator new(total);
    ::new (trailer_of(frame, bytes)) Trailer{pool};
    return frame;
}

} // namespace

void* FrameAllocation::allocate_for(Behaviour& self, std::size_t bytes) {
    return allocate_from(self.runner().frame_pool(), bytes);
}

void* FrameAllocation::operator new(std::size_t bytes) { return allocate_from(nullptr, bytes); }

void FrameAllocation::operator delete(void* frame, std::size_t bytes) {
    const std::size_t total = bytes + sizeof(Trailer);
    if (FramePool* pool = std::launder(static_cast<Trailer*>(trailer_of(frame, bytes)))->pool) {
        pool->deallocate(frame, total);
    } else {
        ::operator delete(frame, total);
    }
}

} // namespace tracecmp::awaitable
