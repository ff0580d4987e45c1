#include "tools/record/protocol/programs_allocator.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <unordered_set>

#include "tools/record/protocol/turn.hpp"

namespace tracecmp::protocol {
namespace {

/// Each is null if the program has not replaced it.
constinit void* (*programs_new)(std::size_t) = nullptr;
constinit void (*programs_delete)(void*) = nullptr;
constinit void (*programs_sized_delete)(void*, std::size_t) = nullptr;

/// The watcher's static objects are destroyed outside any Turn, so only this list can keep their
/// blocks from the program's operator delete. It is null if there is no such operator.
constinit std::unordered_set<void*>* programs_blocks = nullptr;

template <class Function>
void find_replacement(Function*& pointer, const CodeMap& code, std::string_view symbol) {
    // NOLINTNEXTLINE(*-no-int-to-ptr)
    pointer = reinterpret_cast<Function*>(code.address_of_symbol(symbol));
}

void* allocate_by_default(std::size_t bytes) {
    while (true) {
        if (void* block = std::malloc(std::max<std::size_t>(bytes, 1))) return block;
        const std::new_handler make_room = std::get_new_handler();
        if (make_room == nullptr) throw std::bad_alloc{};
        make_room();
    }
}

/// Says whether it was on the list.
bool take_from_programs_blocks(void* block) {
    if (programs_blocks == nullptr || Turn::is_taken_here()) return false;
    const Turn turn;
    return programs_blocks->erase(block) > 0;
}

} // namespace

void find_programs_allocator(const CodeMap& code) {
    find_replacement(programs_new, code, "_Znwm");
    find_replacement(programs_delete, code, "_ZdlPv");
    find_replacement(programs_sized_delete, code, "_ZdlPvm");
    if (programs_delete != nullptr || programs_sized_delete != nullptr)
        programs_blocks = new std::unordered_set<void*>;
}

void* allocate_block(std::size_t bytes) {
    if (Turn::is_taken_here()) return allocate_by_default(bytes);
    void* block = programs_new != nullptr ? programs_new(bytes) : allocate_by_default(bytes);
    if (programs_blocks != nullptr) {
        const Turn turn;
        programs_blocks->insert(block);
    }
    return block;
}

void free_block(void* block, std::optional<std::size_t> bytes) {
    const bool is_programs = take_from_programs_blocks(block);
    if (is_programs && bytes && programs_sized_delete != nullptr) {
        programs_sized_delete(block, *bytes);
    } else if (is_programs && programs_delete != nullptr) {
        programs_delete(block);
    } else {
        std::free(block);
    }
}

} // namespace tracecmp::protocol
