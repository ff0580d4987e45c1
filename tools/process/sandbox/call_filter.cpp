#include "tools/process/sandbox/call_filter.hpp"

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>

namespace tracecmp::process {
namespace {

#ifdef __aarch64__
constexpr std::uint32_t own_architecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t own_architecture = AUDIT_ARCH_X86_64;
#endif

/// That of pidfd_send_signal, from Linux 5.1. A library that uses it or any later call, such as
/// clone3, must be able to do without. io_uring is among them, and so are the calls of x32.
constexpr std::uint32_t first_recent_call = 424;

/// Classic BPF, which has one register. A jump says how many instructions to skip if its test
/// holds, and how many if not.
class FilterWriter {
public:
    FilterWriter() {
        load(offsetof(seccomp_data, arch));
        jump(BPF_JEQ, own_architecture, 1, 0);
        answer(SECCOMP_RET_KILL_PROCESS);
        load(offsetof(seccomp_data, nr));
        jump(BPF_JGE, first_recent_call, 0, 1);
        answer(SECCOMP_RET_ERRNO | ENOSYS);
    }

    /// An `error` of 0 makes the call seem to succeed.
    void refuse(std::initializer_list<std::uint32_t> calls, std::uint32_t error = EPERM) {
        for (const std::uint32_t call : calls) {
            jump(BPF_JEQ, call, 0, 1);
            answer(SECCOMP_RET_ERRNO | error);
        }
    }

    struct Argument {
        std::size_t place = 0;
        std::uint32_t value = 0;
        /// The bits that are compared.
        std::uint32_t mask = ~0U;
    };

    void refuse_with(std::uint32_t call, Argument argument) {
        jump(BPF_JEQ, call, 0, 5);
        load(offset_of_argument(argument.place));
        keep_bits(argument.mask);
        jump(BPF_JEQ, argument.value, 0, 1);
        answer(SECCOMP_RET_ERRNO | EPERM);
        load(offsetof(seccomp_data, nr));
    }

    /// mmap's second argument is the size, whose upper half must be 0. Its fourth has the flags.
    void refuse_shared_memory_above(std::uint32_t bytes) {
        constexpr std::uint32_t shared = MAP_SHARED | MAP_ANONYMOUS;
        jump(BPF_JEQ, SYS_mmap, 0, 9);
        load(offset_of_argument(3));
        keep_bits(shared);
        jump(BPF_JEQ, shared, 0, 5);
        load(offset_of_argument(1) + sizeof(std::uint32_t));
        jump(BPF_JEQ, 0, 0, 2);
        load(offset_of_argument(1));
        jump(BPF_JGT, bytes, 0, 1);
        answer(SECCOMP_RET_ERRNO | ENOMEM);
        load(offsetof(seccomp_data, nr));
    }

    std::string allow_the_rest() {
        answer(SECCOMP_RET_ALLOW);
        std::string bytes(code_.size() * sizeof(sock_filter), '\0');
        std::memcpy(bytes.data(), code_.data(), bytes.size());
        return bytes;
    }

private:
    /// Of its lower half.
    static std::size_t offset_of_argument(std::size_t place) {
        return offsetof(seccomp_data, args) + place * sizeof(std::uint64_t);
    }
    void keep_bits(std::uint32_t mask) { code_.push_back({BPF_ALU | BPF_AND | BPF_K, 0, 0, mask}); }
    void load(std::size_t offset) {
        code_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)});
    }
    void jump(unsigned test, std::uint32_t value, std::uint8_t if_so, std::uint8_t if_not) {
        code_.push_back({static_cast<std::uint16_t>(BPF_JMP | test), if_so, if_not, value});
    }
    void answer(std::uint32_t action) { code_.push_back({BPF_RET | BPF_K, 0, 0, action}); }

    std::vector<sock_filter> code_;
};

} // namespace

std::string call_filter() {
    FilterWriter filter;

    // In a user namespace of its own, it could mount a file system that has no cap.
    filter.refuse({SYS_unshare, SYS_setns});
    filter.refuse_with(SYS_clone, {.place = 0, .value = CLONE_NEWUSER, .mask = CLONE_NEWUSER});

    // The supervisor knows its processes by their session, and chooses their cores. .NET sets the
    // cores of each thread that it starts, so that call must not fail.
    filter.refuse({SYS_setsid});
    filter.refuse({SYS_sched_setaffinity}, 0);

    // bubblewrap's process 1 takes the sandbox down with the server, so nothing may control it.
    filter.refuse({SYS_ptrace, SYS_process_vm_writev});

    // These hold memory that is charged to no process and to no file.
    filter.refuse({SYS_memfd_create, SYS_shmget, SYS_msgget, SYS_semget, SYS_mq_open}, ENOSYS);
    filter.refuse({SYS_socketpair, SYS_vmsplice, SYS_splice, SYS_sendfile}, ENOSYS);
    filter.refuse_with(SYS_fcntl, {.place = 1, .value = F_SETPIPE_SZ});
    filter.refuse_shared_memory_above(largest_shared_mapping);

    // These reach past the namespaces: to a virtual machine's host, to the user's keys, to the
    // kernel's log, or to a quota that all of the user's programs share. A lease on a toolchain's
    // file would make other jobs wait.
    filter.refuse({SYS_socket, SYS_keyctl, SYS_add_key, SYS_request_key, SYS_syslog});
    filter.refuse({SYS_inotify_add_watch, SYS_fanotify_init, SYS_io_setup});
    filter.refuse_with(SYS_fcntl, {.place = 1, .value = F_SETLEASE});

    // No job needs these, and many faults of the kernel have been found in them.
    filter.refuse({SYS_bpf, SYS_perf_event_open, SYS_userfaultfd});
    return filter.allow_the_rest();
}

} // namespace tracecmp::process
