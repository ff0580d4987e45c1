// Says why memory is being allocated, for the benefit of a replaced operator new that may be
// listening. A label gives a purpose and never a count: what nobody labels is still counted.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "coroutines/engine/purpose.hpp"

namespace tracecmp::engine {

/// Labels every allocation on this thread for as long as it lives. The innermost label wins.
class AllocationLabel {
public:
    /// `type` names what is being allocated, and `count` is its length if it has one.
    explicit AllocationLabel(Purpose why, std::string_view type = {}, std::size_t count = 0)
        : purpose{why}, csharp_type{type}, length{count}, outer_{std::exchange(innermost_, this)} {}
    ~AllocationLabel() { innermost_ = outer_; }
    AllocationLabel(const AllocationLabel&) = delete;
    AllocationLabel& operator=(const AllocationLabel&) = delete;

    /// Null outside any label.
    static const AllocationLabel* current() { return innermost_; }

    Purpose purpose;
    std::string_view csharp_type;
    std::size_t length;

private:
    static inline constinit thread_local const AllocationLabel* innermost_ = nullptr;
    const AllocationLabel* outer_;
};

/// Labels a container's growth as the engine's, so that a push which fits pays for no label.
template <class T> struct EngineAllocator {
    using value_type = T;

    EngineAllocator() = default;
    template <class U> explicit EngineAllocator(const EngineAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        const AllocationLabel label{Purpose::engine};
        return std::allocator<T>{}.allocate(count);
    }
    void deallocate(T* block, std::size_t count) { std::allocator<T>{}.deallocate(block, count); }
    bool operator==(const EngineAllocator&) const = default;
};

template <class T> using EngineVector = std::vector<T, EngineAllocator<T>>;

} // namespace tracecmp::engine
