#include "tools/record/protocol/mistakes/shadow.hpp"

#include <algorithm>
#include <charconv>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

// They are weak, because a program may be linked without the sanitizer.
// NOLINTBEGIN(*-reserved-identifier)
extern "C" {
[[gnu::weak]] void __sanitizer_set_report_fd(std::intptr_t descriptor);
[[gnu::weak]] void __asan_get_shadow_mapping(std::size_t* scale, std::size_t* offset);
[[gnu::weak]] std::size_t __asan_get_alloc_stack(std::uintptr_t address, std::uintptr_t* calls,
                                                 std::size_t most, int* thread);
[[gnu::weak]] std::size_t __asan_get_free_stack(std::uintptr_t address, std::uintptr_t* calls,
                                                std::size_t most, int* thread);
}
// NOLINTEND(*-reserved-identifier)

namespace tracecmp::protocol::shadow {
namespace {

constexpr Address granule = 8;

/// The values of a shadow byte, as the legend of each of the sanitizer's reports gives them. One
/// from 1 to 7 says that only so many of the eight bytes are usable.
enum Mark : std::uint8_t {
    all_usable = 0,
    before_locals = 0xF1,
    between_locals = 0xF2,
    after_locals = 0xF3,
    returned = 0xF5,
    poisoned_by_user = 0xF7,
    out_of_scope = 0xF8,
    freed = 0xFD,
    not_program_memory = 0xFE,
};

/// The first word of a call's locals, while it is under way and afterwards.
constexpr Address live_locals = 0x41B58AB3;
constexpr Address dead_locals = 0x45E0360E;

Address shadow_address(Address address) {
    static const Address offset = [] {
        std::size_t scale = 0;
        std::size_t found = 0;
        __asan_get_shadow_mapping(&scale, &found);
        return found;
    }();
    return address / granule + offset;
}

/// The shadow lies in the middle of the address space, and has no shadow of its own.
[[gnu::no_sanitize("address")]] std::uint8_t mark_of(Address address) {
    constexpr Address end_of_memory = Address{1} << 47U;
    if (address >= end_of_memory ||
        (address >= shadow_address(0) && address < shadow_address(end_of_memory)))
        return not_program_memory;
    return *reinterpret_cast<std::uint8_t*>(shadow_address(address)); // NOLINT(*-no-int-to-ptr)
}

[[gnu::no_sanitize("address")]] void replace_marks(Block bytes, Mark from, Mark to) {
    for (Address at = bytes.start / granule * granule; at < bytes.end(); at += granule) {
        // NOLINTNEXTLINE(*-no-int-to-ptr)
        if (mark_of(at) == from) *reinterpret_cast<std::uint8_t*>(shadow_address(at)) = to;
    }
}

/// The locals of a call begin with three words: one of those above, their description, and the
/// address of the function.
std::optional<Address> start_of_locals(Address address) {
    constexpr Address alignment = 32;
    constexpr Address largest = Address{64} << 10U;
    for (Address at = address / alignment * alignment; address - at < largest; at -= alignment) {
        const std::uint8_t mark = mark_of(at);
        if (mark == before_locals || mark == returned) {
            const Address first = inspect::word_at(at);
            if ((first == live_locals || first == dead_locals) &&
                inspect::is_code(inspect::word_at(at + 2 * sizeof(Address))))
                return at;
        } else if (mark >= granule && mark != between_locals && mark != out_of_scope) {
            break;
        }
    }
    return {};
}

/// Takes a number, and the space after it, off the front of `text`.
std::size_t take_number(std::string_view& text) {
    std::size_t number = 0;
    const char* end = std::from_chars(text.begin(), text.end(), number).ptr;
    text = {std::min(end + 1, text.end()), text.end()};
    return number;
}

std::vector<Address> calls_from(decltype(__asan_get_free_stack)* ask, Address address) {
    constexpr std::size_t most_calls = 64;
    std::vector<Address> calls(most_calls);
    calls.resize(ask(address, calls.data(), calls.size(), nullptr));
    // The sanitizer gives addresses within the calls.
    for (Address& call : calls) ++call;
    return calls;
}

} // namespace

bool is_linked() { return &__asan_get_shadow_mapping != nullptr; }

State state_of(Address address) {
    const std::uint8_t mark = mark_of(address);
    if (mark == all_usable || (mark < granule && address % granule < mark)) return State::usable;
    if (mark == returned || mark == out_of_scope) return State::dead_local;
    if (mark == poisoned_by_user) return State::trapped;
    return mark == freed ? State::freed : State::no_object;
}

std::optional<Address> first_poisoned(Block bytes) {
    for (Address at = bytes.start; at < bytes.end(); ++at) {
        if (state_of(at) != State::usable) return at;
    }
    return {};
}

void trap(Block bytes) { replace_marks(bytes, all_usable, poisoned_by_user); }

void untrap(Block bytes) { replace_marks(bytes, poisoned_by_user, all_usable); }

void restore_if_unmapped(Block local) {
    const auto page = static_cast<Address>(getpagesize());
    for (Address start = local.start / page * page; start < local.end(); start += page) {
        // The kernel takes the hint only if nothing is there.
        void* const hint = reinterpret_cast<void*>(start); // NOLINT(*-no-int-to-ptr)
        void* const mapped =
            mmap(hint, page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapped == hint)
            replace_marks({start, page}, all_usable, returned);
        else
            munmap(mapped, page);
    }
}

void silence_reports() { __sanitizer_set_report_fd(open("/dev/null", O_WRONLY | O_CLOEXEC)); }

std::optional<Variable> variable_at(Address address) {
    const std::optional<Address> start = start_of_locals(address);
    if (!start) return {};
    // "2 32 4 4 hp:7 48 1 9 <unknown>": a count, and for each variable its offset, its size, the
    // length of what follows, and its name and line.
    const Address description = inspect::word_at(*start + sizeof(Address));
    std::string_view text = reinterpret_cast<const char*>(description); // NOLINT(*-no-int-to-ptr)
    for (std::size_t count = take_number(text); count > 0; --count) {
        const Block block{*start + take_number(text), take_number(text)};
        const std::size_t length = take_number(text);
        std::string_view label = text.substr(0, length);
        text.remove_prefix(std::min(length + 1, text.size()));
        if (!block.holds(address, 1)) continue;

        std::string_view name = label.substr(0, label.find(':'));
        label.remove_prefix(std::min(name.size() + 1, label.size()));
        // GCC calls a temporary "<unknown>". Clang calls one "ref.tmp", and a parameter "hp.addr".
        if (name.ends_with(".addr")) name = name.substr(0, name.find('.'));
        const bool is_temporary = name.find_first_of("<.") != std::string_view::npos;
        return Variable{block, is_temporary ? "" : name, static_cast<int>(take_number(label)),
                        inspect::word_at(*start + 2 * sizeof(Address))};
    }
    return {};
}

Block freed_block_at(Address address) {
    Address start = address / granule * granule;
    Address end = start;
    while (mark_of(start - granule) == freed) start -= granule;
    while (mark_of(end) == freed) end += granule;
    return {start, end - start};
}

std::vector<Address> calls_that_allocated(Address address) {
    return calls_from(__asan_get_alloc_stack, address);
}

std::vector<Address> calls_that_freed(Address address) {
    return calls_from(__asan_get_free_stack, address);
}

} // namespace tracecmp::protocol::shadow
