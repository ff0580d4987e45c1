#pragma once

#include <array>
#include <cstddef>

#include "coroutines/engine/allocation_label.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace tracecmp::awaitable {

/// Recycles coroutine frames. Every frame of one coroutine function has the same size, so a free
/// list per size fits perfectly, and a warm pool never calls operator new.
///
/// It grows by blocks and gives nothing back until it is destroyed, which must be after its last
/// frame is. One pool serves one thread.
class FramePool {
public:
    /// Bigger frames are passed on to operator new.
    static constexpr std::size_t largest_frame = 1024;
    /// What its blocks are labelled with.
    static constexpr engine::Purpose growth{"pool growth"};

    FramePool() = default;
    ~FramePool();
    FramePool(const FramePool&) = delete;
    FramePool& operator=(const FramePool&) = delete;

    void* allocate(std::size_t bytes) {
        if (bytes > largest_frame) [[unlikely]]
            return ::operator new(bytes);
        SizeClass& size_class = classes_[class_of(bytes)];
        if (size_class.free == nullptr) [[unlikely]]
            grow(class_of(bytes));
        FreeFrame* frame = size_class.free;
        unpoison(frame, bytes);
        size_class.free = frame->next;
        return frame;
    }

    void deallocate(void* frame, std::size_t bytes) {
        if (bytes > largest_frame) [[unlikely]] {
            ::operator delete(frame, bytes);
            return;
        }
        SizeClass& size_class = classes_[class_of(bytes)];
        size_class.free = ::new (frame) FreeFrame{size_class.free};
        poison(frame, bytes);
    }

private:
    static constexpr std::size_t alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

    /// A free frame's own memory holds the link to the next.
    struct FreeFrame {
        FreeFrame* next;
    };
    struct SizeClass {
        FreeFrame* free = nullptr;
        std::size_t next_block_frames = 4;
    };

    static constexpr std::size_t class_of(std::size_t bytes) {
        return (bytes + alignment - 1) / alignment;
    }
    void grow(std::size_t size_class);

    // AddressSanitizer cannot see a pool's frees unless it is told of them.
#ifdef __SANITIZE_ADDRESS__
    static void poison(void* frame, std::size_t bytes) { ASAN_POISON_MEMORY_REGION(frame, bytes); }
    static void unpoison(void* frame, std::size_t bytes) {
        ASAN_UNPOISON_MEMORY_REGION(frame, bytes);
    }
#else
    static void poison(void* /*frame*/, std::size_t /*bytes*/) {}
    static void unpoison(void* /*frame*/, std::size_t /*bytes*/) {}
#endif

    std::array<SizeClass, largest_frame / alignment + 1> classes_{};
    engine::EngineVector<void*> blocks_;
};

} // namespace tracecmp::awaitable
