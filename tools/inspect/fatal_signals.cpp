#include "tools/inspect/fatal_signals.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>

#include <execinfo.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include "tools/inspect/memory.hpp"
#include "tools/support/reply.hpp"

namespace tracecmp::inspect {
namespace {

constexpr std::uintptr_t megabyte = std::uintptr_t{1} << 20U;

/// What the handler needs, worked out beforehand.
struct Landmarks {
    std::uintptr_t load_address = 0;
    std::uintptr_t stack_top = 0;
    std::uintptr_t stack_bytes = 0;
};
constinit Landmarks landmarks;

std::string_view fault_of(int signal, const siginfo_t& info) {
    if (signal == SIGFPE) return "an integer was divided by zero";
    if (signal == SIGILL || signal == SIGTRAP) return "it reached code that must never be reached";
    if (signal == SIGABRT) return "it aborted";

    const auto address = reinterpret_cast<std::uintptr_t>(info.si_addr);
    if (address < landmarks.stack_top &&
        landmarks.stack_top - address < landmarks.stack_bytes + 64 * megabyte)
        return "stack overflow";
    const bool near_null = info.si_code == SEGV_MAPERR && address < 4096;
    return near_null ? "a null pointer was used" : "it used memory that is not its own";
}

/// It formats into its own buffer, because the heap may be what is broken.
void on_fatal_signal(int signal, siginfo_t* info, void* /*context*/) {
    std::array<void*, 48> calls{};
    const auto count = static_cast<std::size_t>(backtrace(calls.data(), calls.size()));

    std::array<char, 2048> line{};
    char* end =
        fmt::format_to(line.data(), R"({{"fault":"{}","addresses":[0)", fault_of(signal, *info));
    // The first two are this handler and the kernel's return from it. The third is the faulting
    // instruction, and the others are the instructions after calls.
    for (std::size_t i = 2; i < count; ++i) {
        const auto address = reinterpret_cast<std::uintptr_t>(calls[i]) - (i > 2 ? 1 : 0);
        end = fmt::format_to(end, ",{}", address - landmarks.load_address);
    }
    end = fmt::format_to(end, "]}}");
    reply({line.data(), end});
    std::raise(signal);
}

} // namespace

void report_fatal_signals() {
    landmarks.load_address = load_bias();
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    landmarks.stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    landmarks.stack_bytes = std::min<std::uintptr_t>(stack.rlim_cur, 1024 * megabyte);

    void* call = nullptr;
    backtrace(&call, 1); // Its first use loads a library, which a handler must not.

    static std::array<char, 256 * std::size_t{1024}> spare_stack;
    const stack_t spare{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
    sigaltstack(&spare, nullptr);

    struct sigaction action{};
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
        sigaction(signal, &action, nullptr);
}

} // namespace tracecmp::inspect
