// The global operator new and delete, in all their forms, reporting to the allocation meter.
//
// This is a target of its own, because a replaced operator new hides mismatched deletes from
// AddressSanitizer, and because a game that links the runners must not get it. Code that is
// measured needs the flags in tools/setup/Options.cmake, or GCC may optimise the calls away.
#include <cstdlib>
#include <new>

#include "tools/record/allocation_meter.hpp"

namespace {

using std::align_val_t;
using std::nothrow_t;
using std::size_t;
using tracecmp::record::AllocationMeter;

constexpr align_val_t usual{__STDCPP_DEFAULT_NEW_ALIGNMENT__};

void* from_the_system(size_t bytes, align_val_t alignment) {
    if (alignment <= usual) return std::malloc(bytes);
    void* block = nullptr;
    return posix_memalign(&block, static_cast<size_t>(alignment), bytes) == 0 ? block : nullptr;
}

void* allocate(size_t bytes, align_val_t alignment) {
    while (true) {
        if (void* block = from_the_system(bytes == 0 ? 1 : bytes, alignment)) {
            AllocationMeter::on_allocate(block, bytes);
            return block;
        }
        const std::new_handler make_room = std::get_new_handler();
        if (make_room == nullptr) throw std::bad_alloc{};
        make_room();
    }
}

void* allocate_or_null(size_t bytes, align_val_t alignment) noexcept {
    try {
        return allocate(bytes, alignment);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void release(void* block) noexcept {
    AllocationMeter::on_free(block);
    std::free(block);
}

} // namespace

// clang-format off
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-named-parameter)
void* operator new  (size_t bytes)                                  { return allocate(bytes, usual); }
void* operator new[](size_t bytes)                                  { return allocate(bytes, usual); }
void* operator new  (size_t bytes, align_val_t to)                  { return allocate(bytes, to); }
void* operator new[](size_t bytes, align_val_t to)                  { return allocate(bytes, to); }
void* operator new  (size_t bytes, const nothrow_t&) noexcept       { return allocate_or_null(bytes, usual); }
void* operator new[](size_t bytes, const nothrow_t&) noexcept       { return allocate_or_null(bytes, usual); }
void* operator new  (size_t bytes, align_val_t to, const nothrow_t&) noexcept { return allocate_or_null(bytes, to); }
void* operator new[](size_t bytes, align_val_t to, const nothrow_t&) noexcept { return allocate_or_null(bytes, to); }

void operator delete  (void* block) noexcept                                { release(block); }
void operator delete[](void* block) noexcept                                { release(block); }
void operator delete  (void* block, size_t) noexcept                        { release(block); }
void operator delete[](void* block, size_t) noexcept                        { release(block); }
void operator delete  (void* block, align_val_t) noexcept                   { release(block); }
void operator delete[](void* block, align_val_t) noexcept                   { release(block); }
void operator delete  (void* block, size_t, align_val_t) noexcept           { release(block); }
void operator delete[](void* block, size_t, align_val_t) noexcept           { release(block); }
void operator delete  (void* block, const nothrow_t&) noexcept              { release(block); }
void operator delete[](void* block, const nothrow_t&) noexcept              { release(block); }
void operator delete  (void* block, align_val_t, const nothrow_t&) noexcept { release(block); }
void operator delete[](void* block, align_val_t, const nothrow_t&) noexcept { release(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-named-parameter)
// clang-format on
