// Where AddressSanitizer, and the code that the compiler adds for it, call the watcher.
#include <array>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <ranges>

#include <printf.h>

#include "tools/record/protocol/mistakes/scope_ends.hpp"
#include "tools/record/protocol/watcher.hpp"
#include "tools/record/protocol/watcher_lock.hpp"

// NOLINTBEGIN(*-reserved-identifier, *-vararg): the sanitizer and the linker choose these names.
extern "C" {
[[gnu::weak]] std::uintptr_t __asan_get_report_address();
[[gnu::weak]] const char* __asan_get_report_description();
[[gnu::weak]] void __real___asan_poison_stack_memory(std::uintptr_t start, std::size_t size);
}

namespace tracecmp::protocol {
namespace {

void note_use(Address address, std::size_t bytes) {
    if (Watcher* active = active_watcher()) {
        const WatcherLock lock;
        active->dangling.used({address, bytes});
    }
}

/// The sanitizer checks each string that printf is given, but not one for "%.*s". That is how a
/// string_view is printed.
void note_counted_strings(const char* format, std::va_list given) {
    if (std::strstr(format, ".*s") == nullptr || std::strchr(format, '$') != nullptr) return;
    std::array<int, 32> types{};
    const std::size_t count = parse_printf_format(format, types.size(), types.data());
    std::va_list arguments;
    va_copy(arguments, given);
    Address previous = 0;
    for (const int type : types | std::views::take(count)) {
        // NOLINTNEXTLINE(bugprone-branch-clone): the two types are passed in different places.
        if (type == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE)) {
            va_arg(arguments, long double);
        } else if (type == PA_DOUBLE) {
            va_arg(arguments, double);
        } else {
            const auto word = va_arg(arguments, Address);
            if (type == PA_STRING && word != 0 && static_cast<int>(previous) > 0) note_use(word, 1);
            previous = word;
        }
    }
    va_end(arguments);
}

} // namespace

extern "C" {

// The compiler's code calls these when it finds poison. Ours are found before the sanitizer's,
// which would print a report for each.
void __asan_report_load1_noabort(Address at) { note_use(at, 1); }
void __asan_report_load2_noabort(Address at) { note_use(at, 2); }
void __asan_report_load4_noabort(Address at) { note_use(at, 4); }
void __asan_report_load8_noabort(Address at) { note_use(at, 8); }
void __asan_report_load16_noabort(Address at) { note_use(at, 16); }
void __asan_report_load_n_noabort(Address at, std::size_t bytes) { note_use(at, bytes); }
void __asan_report_store1_noabort(Address at) { note_use(at, 1); }
void __asan_report_store2_noabort(Address at) { note_use(at, 2); }
void __asan_report_store4_noabort(Address at) { note_use(at, 4); }
void __asan_report_store8_noabort(Address at) { note_use(at, 8); }
void __asan_report_store16_noabort(Address at) { note_use(at, 16); }
void __asan_report_store_n_noabort(Address at, std::size_t bytes) { note_use(at, bytes); }

/// The sanitizer calls this for what it finds itself: in a function such as puts or memcpy, in
/// free, and anywhere under --sanitize.
void __asan_on_error() {
    const Watcher* active = active_watcher();
    const std::string_view kind = __asan_get_report_description();
    if (kind != "double-free" && kind != "bad-free") {
        note_use(__asan_get_report_address(), 1);
    } else if (active != nullptr && active->dangling.checks.recovers) {
        // The C library's own free would end the program here.
        std::fputs("free(): the block is already freed, or was never allocated\n", stderr);
        std::raise(SIGABRT);
    }
}

void __wrap___asan_poison_stack_memory(Address start, std::size_t size) {
    __real___asan_poison_stack_memory(start, size);
    scope_ends::add({start, inspect::address_of(__builtin_return_address(0))});
}

int __wrap_fprintf(std::FILE* stream, const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    note_counted_strings(format, arguments);
    const int written = std::vfprintf(stream, format, arguments);
    va_end(arguments);
    return written;
}

int __wrap_printf(const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    note_counted_strings(format, arguments);
    const int written = std::vprintf(format, arguments);
    va_end(arguments);
    return written;
}

} // extern "C"

} // namespace tracecmp::protocol
// NOLINTEND(*-reserved-identifier, *-vararg)
