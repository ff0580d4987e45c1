// Gives hooks to the members of awaiters and promises that a library defines, which was built
// without any. tools/toolchain/library_calls.hpp says how their calls come here.
#include <map>

#include "tools/record/protocol/watcher.hpp"
#include "tools/record/protocol/watcher_lock.hpp"

#ifdef __x86_64__
// It calls the real function between two hooks, and keeps its arguments and its result from them.
// Arguments are in six integer and eight vector registers, and a result is in two of each kind. The
// .cfi lines let an exception pass.
asm(R"(
    .pushsection .text
    .globl tracecmp_call_library
    .type tracecmp_call_library, @function
tracecmp_call_library:
    .cfi_startproc
    pushq %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    movq %rsp, %rbp
    .cfi_def_cfa_register %rbp
    subq $192, %rsp

    .set at, 0
    .irp register, r11, rdi, rsi, rdx, rcx, r8, r9
    .set at, at - 8
    movq %\register, at(%rbp)
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\n, -192 + 16 * \n(%rbp)
    .endr
    movq %rdi, %rcx
    movq %r11, %rdi
    movq 8(%rbp), %rsi
    movq %rbp, %rdx
    call tracecmp_library_call_begins

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups -192 + 16 * \n(%rbp), %xmm\n
    .endr
    .set at, 0
    .irp register, r11, rdi, rsi, rdx, rcx, r8, r9
    .set at, at - 8
    movq at(%rbp), %\register
    .endr
    call *(%r11)

    movq %rax, -16(%rbp)
    movq %rdx, -24(%rbp)
    movups %xmm0, -192(%rbp)
    movups %xmm1, -176(%rbp)
    movq -8(%rbp), %rdi
    movq 8(%rbp), %rsi
    call tracecmp_library_call_ends
    movq -16(%rbp), %rax
    movq -24(%rbp), %rdx
    movups -192(%rbp), %xmm0
    movups -176(%rbp), %xmm1
    leave
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
    .popsection
)");
#endif

namespace tracecmp::protocol {
namespace {

/// A stub's record has the function's address, and then its symbol.
const KnownFunction& function_of(const char* record) {
    static auto* const known = new std::map<const char*, KnownFunction>;
    const auto [entry, is_new] = known->try_emplace(record);
    if (is_new) entry->second = member_with_symbol(record + sizeof(Address));
    return entry->second;
}

} // namespace

extern "C" void tracecmp_library_call_begins(const char* record, Address return_address,
                                             Address stack, Address argument) {
    if (Watcher* active = active_watcher()) {
        const WatcherLock lock;
        active->entered({&function_of(record), return_address, return_address, stack, argument});
    }
}

extern "C" void tracecmp_library_call_ends(const char* record, Address return_address) {
    if (active_watcher() != nullptr) {
        const WatcherLock lock;
        CallStack::of_this_thread().left(function_of(record), return_address);
    }
}

} // namespace tracecmp::protocol
