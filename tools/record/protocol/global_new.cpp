// The watched program's global operator new and delete, which tell the watcher of each block.
#include <new>
#include <utility>

#include "tools/record/protocol/hooks.hpp"
#include "tools/record/protocol/replaced_allocator.hpp"
#include "tools/record/protocol/turn.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::address_of;

/// Marks a call of operator new on this thread, for as long as it lasts.
class NewUnderWay {
public:
    NewUnderWay() = default;
    ~NewUnderWay() { is_under_way_ = is_nested; }
    NewUnderWay(const NewUnderWay&) = delete;
    NewUnderWay& operator=(const NewUnderWay&) = delete;

    const bool is_nested = std::exchange(is_under_way_, true);

private:
    static inline constinit thread_local bool is_under_way_ = false;
};

void release(void* block, std::optional<std::size_t> bytes, const void* return_address) {
    if (Watcher* active = active_watcher()) {
        const Turn turn;
        active->freeing(address_of(block), address_of(return_address));
    }
    free_block(block, bytes);
}

} // namespace
} // namespace tracecmp::protocol

// The library's array and nothrow forms call these three.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, *-exception-escape)
void* operator new(std::size_t bytes) {
    using namespace tracecmp::protocol;
    // What a replacement allocates for its own books must not be taken for a frame.
    const NewUnderWay call;
    void* block = allocate_block(bytes);
    if (Watcher* active = call.is_nested ? nullptr : active_watcher()) {
        const Turn turn;
        active->allocated({address_of(block), bytes});
    }
    return block;
}

void operator delete(void* block) noexcept {
    tracecmp::protocol::release(block, std::nullopt, __builtin_return_address(0));
}

void operator delete(void* block, std::size_t bytes) noexcept {
    tracecmp::protocol::release(block, bytes, __builtin_return_address(0));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, *-exception-escape)
