// Where a watched program calls the watcher. The program's source has nothing of ours. It is
// compiled with -finstrument-functions, which calls a hook as each function begins and ends, and it
// is linked with the operator new below. tools/subjects/program/ reads the replies.
#include <atomic>
#include <cstdlib>
#include <new>
#include <ranges>
#include <utility>

#include <sys/resource.h>

#include "tools/inspect/fatal_signals.hpp"
#include "tools/record/protocol/programs_allocator.hpp"
#include "tools/record/protocol/turn.hpp"
#include "tools/record/protocol/watcher.hpp"
#include "tools/support/reply.hpp"

// NOLINTBEGIN(*-reserved-identifier): the compiler has chosen the hooks' names.

// That hook is told no arguments, and the watcher needs the first: it is the frame, or `this`. With
// -pg -mfentry every function's first instruction is a call of __fentry__, which keeps it here.
extern "C" {
constinit thread_local std::uintptr_t tracecmp_first_argument = 0;
constinit thread_local std::uintptr_t tracecmp_stack_pointer = 0;
}

#ifdef __x86_64__
asm(R"(
    .pushsection .text
    .globl __fentry__
    .type __fentry__, @function
__fentry__:
    movq %rdi, %fs:tracecmp_first_argument@tpoff
    movq %rsp, %fs:tracecmp_stack_pointer@tpoff
    ret
    .popsection
)");
#endif

namespace tracecmp::protocol {
namespace {

using inspect::address_of;

/// Null before the program's own statics are made, and after they are destroyed.
constinit std::atomic<Watcher*> the_watcher = nullptr;

/// Every call in the program comes to the hooks, and few play a part. This table sends most away at
/// once. It has a flag for the low 16 bits of each such function's address.
constinit bool
    may_play_a_part[1U << 16U]{}; // NOLINT(*-avoid-c-arrays): std::array's [] is a call here.

/// Null if a call must pass unwatched.
Watcher* watcher() { return Turn::is_taken_here() ? nullptr : the_watcher.load(); }

/// Unoptimised code makes no tail calls, so a chain of symmetric transfers uses up stack.
void enlarge_stack() {
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::max(stack.rlim_cur, std::min(stack.rlim_max, rlim_t{100} << 20U));
    setrlimit(RLIMIT_STACK, &stack);
}

void stop_watching() {
    const Turn turn;
    the_watcher.exchange(nullptr)->program_ended();
}

/// The priority puts it before the constructors of the program's statics.
[[gnu::constructor(101)]] void start_watching() {
    const Turn turn;
    enlarge_stack();
    inspect::report_fatal_signals();
    send_output_in_order();
    reply("{}"); // The parent's clock starts at the first line.
    const char* main_file = std::getenv("TRACECMP_WATCHED_FILE");
    the_watcher = new Watcher{main_file != nullptr ? main_file : "",
                              std::getenv("TRACECMP_WITHOUT_HOOKS") == nullptr};
    for (const Address start : std::views::keys(the_watcher.load()->code.known_functions()))
        may_play_a_part[static_cast<std::uint16_t>(start)] = true;
    find_programs_allocator(the_watcher.load()->code);
    std::atexit(stop_watching);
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

void release(void* block, std::optional<std::size_t> bytes, const void* site) {
    if (Watcher* active = watcher()) {
        const Turn turn;
        active->freeing(address_of(block), address_of(site));
    }
    free_block(block, bytes);
}

} // namespace

extern "C" void __cyg_profile_func_enter(void* start, void* site) {
    if (!may_play_a_part[static_cast<std::uint16_t>(address_of(start))]) return;
    Entry entry{.site = address_of(site),
                .place = address_of(site),
                .stack = tracecmp_stack_pointer,
                .argument = tracecmp_first_argument};
    Watcher* active = watcher();
    if (active == nullptr) return;
    entry.function = active->code.function_starting_at(address_of(start));
    if (entry.function == nullptr) return;

    // An inlined function calls the hook from inside the function that it was inlined into.
    if (const Address here = address_of(__builtin_return_address(0));
        !entry.function->code.holds(here, 1))
        entry = {entry.function, entry.site, here};
    const Turn turn;
    active->entered(entry);
}

extern "C" void __cyg_profile_func_exit(void* start, void* site) {
    if (!may_play_a_part[static_cast<std::uint16_t>(address_of(start))]) return;
    Watcher* active = watcher();
    if (active == nullptr) return;
    if (const KnownFunction* function = active->code.function_starting_at(address_of(start))) {
        const Turn turn;
        Watcher::left(*function, address_of(site));
    }
}

} // namespace tracecmp::protocol

// NOLINTEND(*-reserved-identifier)

// The library's array and nothrow forms call these three.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t bytes) {
    using namespace tracecmp::protocol;
    // What a replacement allocates for its own books must not be taken for a frame.
    const NewUnderWay call;
    void* block = allocate_block(bytes);
    if (Watcher* active = call.is_nested ? nullptr : watcher()) {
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
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
