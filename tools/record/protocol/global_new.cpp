// The watched program's global operator new and delete, which tell the watcher of each block. A
// program may replace those operators itself. These are linked in their place, and pass each of
// the program's calls on to them.
#include <algorithm>
#include <cstdlib>
#include <new>
#include <optional>
#include <unordered_set>
#include <utility>

#include "tools/record/protocol/watcher.hpp"
#include "tools/record/protocol/watcher_lock.hpp"

// The C library's own malloc and free, which AddressSanitizer does not replace.
// NOLINTBEGIN(*-reserved-identifier)
extern "C" void* __libc_malloc(std::size_t bytes);
extern "C" void __libc_free(void* block);
// NOLINTEND(*-reserved-identifier)

namespace tracecmp::protocol {
namespace {

using inspect::address_of;

/// Each is null if the program has not replaced it.
constinit void* (*replaced_new)(std::size_t) = nullptr;
constinit void (*replaced_delete)(void*) = nullptr;
constinit void (*replaced_sized_delete)(void*, std::size_t) = nullptr;

/// The watcher's static objects are destroyed outside any WatcherLock, so only this list can keep
/// their blocks from the program's operator delete. It is null if there is no such operator.
constinit std::unordered_set<void*>* blocks_of_program = nullptr;

/// `ours` is the watcher's operator of that name, which may have debug information too.
template <class Function>
Function* replacement_of(Function* ours, std::string_view symbol, const CodeMap& code) {
    const Address start = code.other_definition(symbol, reinterpret_cast<Address>(ours));
    return reinterpret_cast<Function*>(start); // NOLINT(*-no-int-to-ptr)
}

/// The block is zeroed, as a young heap's are. Otherwise a program that reads a variable before it
/// has set it would find what the watcher has left there.
void* allocate_by_default(std::size_t bytes) {
    while (true) {
        if (void* block = std::calloc(std::max<std::size_t>(bytes, 1), 1)) return block;
        const std::new_handler make_room = std::get_new_handler();
        if (make_room == nullptr) throw std::bad_alloc{};
        make_room();
    }
}

/// The sanitizer's allocator would take most of the watcher's time, and the watcher's dead blocks
/// would push the program's out of its quarantine.
void* allocate_for_watcher(std::size_t bytes) {
#ifdef __SANITIZE_ADDRESS__ // Then the watcher is being tested itself.
    return allocate_by_default(bytes);
#else
    if (void* block = __libc_malloc(bytes)) return block;
    throw std::bad_alloc{};
#endif
}

/// For a block from either of those two. One of the sanitizer's has poison just before it.
void free_by_default(void* block) {
    if (shadow::is_linked() && shadow::state_of(address_of(block) - 1) == shadow::State::usable)
        __libc_free(block);
    else
        std::free(block);
}

/// A program's sized operator delete often calls its plain one, which brings the block here again.
constinit thread_local void* block_in_sized_delete = nullptr;

/// Says whether it was on the list.
bool take_from_blocks_of_program(void* block) {
    if (blocks_of_program == nullptr || WatcherLock::is_taken_here()) return false;
    const WatcherLock lock;
    return blocks_of_program->erase(block) > 0;
}

/// As operator new does. What is allocated under a WatcherLock is the watcher's own, and never
/// reaches a replacement.
void* allocate_block(std::size_t bytes) {
    if (WatcherLock::is_taken_here()) return allocate_for_watcher(bytes);
    void* block = replaced_new != nullptr ? replaced_new(bytes) : allocate_by_default(bytes);
    if (blocks_of_program != nullptr) {
        const WatcherLock lock;
        blocks_of_program->insert(block);
    }
    return block;
}

/// Gives a block back to the allocator that it came from. `bytes` is that of a sized delete.
void free_block(void* block, std::optional<std::size_t> bytes) {
    if (block == nullptr) return;
    const bool is_of_program = block == block_in_sized_delete || take_from_blocks_of_program(block);
    if (is_of_program && bytes && replaced_sized_delete != nullptr) {
        block_in_sized_delete = block;
        replaced_sized_delete(block, *bytes);
        block_in_sized_delete = nullptr;
    } else if (is_of_program && replaced_delete != nullptr) {
        replaced_delete(block);
    } else {
        free_by_default(block);
    }
}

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

void release(void* block, std::optional<std::size_t> bytes, const void* return_address,
             const void* stack) {
    if (Watcher* active = active_watcher()) {
        const WatcherLock lock;
        CallStack::of_this_thread().unwound_to(address_of(stack));
        active->freeing(address_of(block), address_of(return_address));
    }
    free_block(block, bytes);
}

} // namespace

void find_replaced_allocator(const CodeMap& code) {
    replaced_new = replacement_of<void*(std::size_t)>(::operator new, "_Znwm", code);
    replaced_delete = replacement_of<void(void*)>(::operator delete, "_ZdlPv", code);
    replaced_sized_delete =
        replacement_of<void(void*, std::size_t)>(::operator delete, "_ZdlPvm", code);
    if (replaced_delete != nullptr || replaced_sized_delete != nullptr)
        blocks_of_program = new std::unordered_set<void*>;
}

} // namespace tracecmp::protocol

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, *-exception-escape)
void* operator new(std::size_t bytes) {
    using namespace tracecmp::protocol;
    // What a replacement allocates for its own books must not be taken for a frame.
    const NewUnderWay call;
    void* block = allocate_block(bytes);
    if (Watcher* active = call.is_nested ? nullptr : active_watcher()) {
        const WatcherLock lock;
        active->allocated({address_of(block), bytes});
    }
    return block;
}

void operator delete(void* block) noexcept {
    tracecmp::protocol::release(block, std::nullopt, __builtin_return_address(0),
                                __builtin_frame_address(0));
}

void operator delete(void* block, std::size_t bytes) noexcept {
    tracecmp::protocol::release(block, bytes, __builtin_return_address(0),
                                __builtin_frame_address(0));
}

// The standard library's array and nothrow forms call those three, but AddressSanitizer's would
// not. These are weak, so that a program can replace them. The over-aligned forms are not watched.
[[gnu::weak]] void* operator new[](std::size_t bytes) { return operator new(bytes); }
[[gnu::weak]] void operator delete[](void* block) noexcept { operator delete(block); }
[[gnu::weak]] void operator delete[](void* block, std::size_t /*bytes*/) noexcept {
    operator delete[](block);
}

[[gnu::weak]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    try {
        return operator new(bytes);
    } catch (...) {
        return nullptr;
    }
}
[[gnu::weak]] void* operator new[](std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    try {
        return operator new[](bytes);
    } catch (...) {
        return nullptr;
    }
}
[[gnu::weak]] void operator delete(void* block, const std::nothrow_t& /*tag*/) noexcept {
    operator delete(block);
}
[[gnu::weak]] void operator delete[](void* block, const std::nothrow_t& /*tag*/) noexcept {
    operator delete[](block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, *-exception-escape)
