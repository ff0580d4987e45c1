// Where a watched program calls the watcher. The program's source has nothing of ours. It is
// compiled with -finstrument-functions, which calls a hook as each function begins and ends.
// tools/subjects/program/ reads what the watcher sends.
#include "tools/record/protocol/watcher.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <ranges>
#include <streambuf>

#include <sys/resource.h>

#include "tools/inspect/fatal_signals.hpp"
#include "tools/record/protocol/event_sender.hpp"
#include "tools/record/protocol/watcher_lock.hpp"
#include "tools/support/files.hpp"
#include "tools/support/reply.hpp"
#include "tools/support/text.hpp"

// NOLINTBEGIN(*-reserved-identifier): the compiler has chosen the hooks' names.

// The entry hook is not given the function's arguments, and the watcher needs the first: it is the
// frame, or `this`. With -pg -mfentry, every function's first instruction is a call of __fentry__,
// which saves that argument here.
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

/// Sends what is written to it as replies, which the parent can tell from the standard output.
class ErrorBuffer final : public std::streambuf {
protected:
    std::streamsize xsputn(const char* text, std::streamsize count) override {
        const WatcherLock lock;
        send_json({{"stderr", std::string_view{text, static_cast<std::size_t>(count)}}});
        return count;
    }

    int_type overflow(int_type character) override {
        const char byte = traits_type::to_char_type(character);
        if (character != traits_type::eof()) xsputn(&byte, 1);
        return traits_type::not_eof(character);
    }
};

/// Makes all that the program prints reach the parent at once, so that it is in order with the
/// events. That holds for stdout and std::cout. It holds for std::cerr and std::clog too, unless
/// the program calls sync_with_stdio(false), which gives them new buffers.
void send_output_in_order() {
    mark_replies();
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout.setf(std::ios::unitbuf);    // For a program that calls sync_with_stdio(false).
    auto* const errors = new ErrorBuffer; // The streams outlive every static object.
    std::cerr.rdbuf(errors);
    std::clog.rdbuf(errors);
}

/// Null before the program's own statics are made, and after they are destroyed.
constinit std::atomic<Watcher*> the_watcher = nullptr;

/// Every call in the program comes to the hooks, and few are watched. This table sends most away at
/// once. It has a flag for the low 16 bits of each watched function's address.
// NOLINTNEXTLINE(*-avoid-c-arrays): without optimisation, std::array's [] is a call.
constinit bool may_be_watched[1U << 16U]{};

/// Unoptimised code makes no tail calls, so a chain of symmetric transfers uses up stack.
void enlarge_stack() {
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::max(stack.rlim_cur, std::min(stack.rlim_max, rlim_t{200} << 20U));
    setrlimit(RLIMIT_STACK, &stack);
}

void stop_watching() {
    const WatcherLock lock;
    the_watcher.exchange(nullptr)->program_ended();
}

/// The priority puts it before the constructors of the program's statics.
[[gnu::constructor(101)]] void start_watching() {
    const WatcherLock lock;
    enlarge_stack();
    inspect::report_fatal_signals();
    send_output_in_order();
    // The parent's clock starts at the watcher's first reply.
    the_watcher = new Watcher{trace::parse_json(read_file(environment("TRACECMP_WATCH")))};
    if (the_watcher.load()->dangling.checks.recovers) shadow::silence_reports();
    for (const Address start : std::views::keys(the_watcher.load()->code.known_functions()))
        may_be_watched[static_cast<std::uint16_t>(start)] = true;
    find_replaced_allocator(the_watcher.load()->code);
    std::atexit(stop_watching);
}

} // namespace

Watcher* active_watcher() { return WatcherLock::is_taken_here() ? nullptr : the_watcher.load(); }

extern "C" void __cyg_profile_func_enter(void* start, void* return_address) {
    if (!may_be_watched[static_cast<std::uint16_t>(address_of(start))]) return;
    Entry entry{.return_address = address_of(return_address),
                .call_address = address_of(return_address),
                .stack = tracecmp_stack_pointer,
                .argument = tracecmp_first_argument};
    Watcher* active = active_watcher();
    if (active == nullptr) return;
    entry.function = active->code.function_starting_at(address_of(start));
    if (entry.function == nullptr) return;

    // An inlined function calls the hook from inside the function that it was inlined into.
    if (const Address here = address_of(__builtin_return_address(0));
        !entry.function->code.holds(here, 1))
        entry = {entry.function, entry.return_address, here};
    const WatcherLock lock;
    active->entered(entry);
}

extern "C" void __cyg_profile_func_exit(void* start, void* return_address) {
    if (!may_be_watched[static_cast<std::uint16_t>(address_of(start))]) return;
    Watcher* active = active_watcher();
    if (active == nullptr) return;
    if (const KnownFunction* function = active->code.function_starting_at(address_of(start))) {
        const WatcherLock lock;
        CallStack::of_this_thread().left(*function, address_of(return_address));
    }
}

} // namespace tracecmp::protocol

// NOLINTEND(*-reserved-identifier)
