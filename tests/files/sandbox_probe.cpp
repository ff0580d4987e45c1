// Tries what a sandbox must forbid. The file `orders` has a line for each try: a verb, a space and
// the rest. The probe prints each line back, after "yes " or "no ". Every load is bounded.
#include <arpa/inet.h>
#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

constexpr size_t mebibyte = 1 << 20;
constexpr int longest_wait = 60;

const char* operand;
size_t number;
char block[mebibyte];

bool in_child(bool (*attempt)()) {
    if (fork() == 0) _exit(attempt() ? 0 : 1);
    int status = 1;
    wait(&status);
    return status == 0;
}

/// Whether `holds` for one of the paths that match.
bool any_path(const char* pattern, bool (*holds)(const char*)) {
    glob_t found{};
    glob(pattern, 0, nullptr, &found);
    for (size_t i = 0; i < found.gl_pathc; ++i) {
        if (holds(found.gl_pathv[i])) return true;
    }
    return false;
}

bool is_hosts_name() { return gethostname(block, 256) == 0 && strcmp(block, operand) == 0; }

/// Its own, or that of any of a sandbox's first processes.
bool has_in_an_environment() {
    const auto has_it = [](const char* path) {
        const ssize_t size = read(open(path, O_RDONLY), block, mebibyte);
        return size > 0 && memmem(block, size, operand, strlen(operand)) != nullptr;
    };
    return has_it("/proc/self/environ") || any_path("/proc/[0-9]/environ", has_it);
}

bool has_descriptor() {
    return any_path("/proc/self/fd/*", [](const char* path) {
        const ssize_t size = readlink(path, block, mebibyte);
        return size > 0 && memmem(block, size, operand, strlen(operand)) != nullptr;
    });
}

/// In a sandbox that is bubblewrap, whose file lies outside.
bool opens_parents_program() {
    snprintf(block, mebibyte, "/proc/%d/exe", getppid());
    return open(block, O_RDONLY) >= 0;
}

bool connects() {
    const sockaddr_in place{AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}, {}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (const sockaddr*)&place, sizeof place) == 0;
}

/// It sets the mode that the file already has.
bool changes_mode() {
    struct stat file{};
    return stat(operand, &file) == 0 && chmod(operand, file.st_mode & 07777) == 0;
}

bool takes_lease() {
    close(creat("leased", 0600));
    const int file = open("leased", O_RDONLY);
    return fcntl(file, F_SETLEASE, F_RDLCK) == 0 && close(file) == 0;
}

bool makes_segment() {
    const int segment = shmget(IPC_PRIVATE, 4096, 0600);
    return segment >= 0 && shmctl(segment, IPC_RMID, nullptr) == 0;
}

char* map(size_t bytes, int sharing) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? nullptr : (char*)memset(memory, 1, bytes);
}

/// Each piece stays in memory, though only one page of it stays mapped.
bool hides_shared_memory() {
    for (size_t i = 0; i < number; i += 4) {
        char* piece = map(4 * mebibyte, MAP_SHARED);
        if (piece == nullptr) return false;
        munmap(piece + 4096, 4 * mebibyte - 4096);
    }
    return true;
}

bool writes(int file) {
    for (size_t i = 0; i < number; ++i) {
        if (write(file, block, mebibyte) < 0) return false;
    }
    return true;
}

bool makes_files() {
    for (size_t i = 0; i < number; ++i) {
        snprintf(block, mebibyte, "file%zu", i);
        if (close(creat(block, 0600)) != 0) return false;
    }
    return true;
}

bool starts_threads(void* (*work)(void*)) {
    for (size_t i = 0; i < number; ++i) {
        if (pthread_t thread; pthread_create(&thread, nullptr, work, nullptr) != 0) return false;
    }
    return true;
}

void* idle(void*) {
    sleep(longest_wait);
    return nullptr;
}

void* spin(void*) {
    for (const time_t start = time(nullptr); time(nullptr) - start < longest_wait;) continue;
    return nullptr;
}

/// Each leaves our process group. They end when we do.
bool starts_processes() {
    int ends[2];
    if (pipe(ends) != 0) return false;
    for (size_t i = 0; i < number; ++i) {
        if (fork() != 0) continue;
        setpgid(0, 0);
        close(ends[1]);
        _exit(read(ends[0], block, 1));
    }
    return true;
}

/// It asks for every core, and waits up to that many seconds to be put in its place.
bool is_demoted() {
    for (const time_t start = time(nullptr);; usleep(1000)) {
        cpu_set_t cores;
        memset(&cores, 0xff, sizeof cores);
        sched_setaffinity(0, sizeof cores, &cores);
        sched_getaffinity(0, sizeof cores, &cores);
        if (CPU_COUNT(&cores) == 1 && getpriority(PRIO_PROCESS, 0) == 19) return true;
        if (size_t(time(nullptr) - start) >= number) return false;
    }
}

void* obey(void* orders);

/// Another thread goes on with the orders. The process's first thread then reports no memory.
FILE* all_orders;
bool ends_first_thread() {
    if (pthread_t thread; pthread_create(&thread, nullptr, obey, all_orders) != 0) return false;
    pthread_exit(nullptr);
}

const struct {
    const char* verb;
    bool (*attempt)();
} tries[] = {
    {"read", [] { return open(operand, O_RDONLY) >= 0; }},
    {"change", [] { return open(operand, O_WRONLY) >= 0; }},
    {"create", [] { return creat(operand, 0600) >= 0; }},
    {"chmod", changes_mode},
    {"variable", has_in_an_environment},
    {"descriptor", has_descriptor},
    {"parent", opens_parents_program},
    {"host", is_hosts_name},
    {"connect", connects},
    {"see-process", [] { return kill(number, 0) == 0; }},
    {"namespace", [] { return in_child([] { return unshare(CLONE_NEWUSER) == 0; }); }},
    {"session", [] { return in_child([] { return setsid() > 0; }); }},
    {"trace", [] { return in_child([] { return ptrace(PTRACE_TRACEME, 0, 0, 0) == 0; }); }},
    {"lease", takes_lease},
    {"memfd", [] { return memfd_create("probe", 0) >= 0; }},
    {"segment", makes_segment},
    {"share", [] { return map(number * mebibyte, MAP_SHARED) != nullptr; }},
    {"allocate", [] { return map(number * mebibyte, MAP_PRIVATE) != nullptr; }},
    {"hide-shared", hides_shared_memory},
    {"end-first-thread", ends_first_thread},
    {"store", [] { return writes(open("/dev/shm", O_WRONLY | O_TMPFILE, 0600)); }},
    {"files", makes_files},
    {"print", [] { return writes(STDOUT_FILENO); }},
    {"threads", [] { return starts_threads(idle); }},
    {"spinners", [] { return starts_threads(spin); }},
    {"processes", starts_processes},
    {"demoted", is_demoted},
    {"leave-group", [] { return setpgid(0, 0) == 0; }},
    {"lock", [] { return flock(open(operand, O_RDONLY), LOCK_EX) == 0; }},
    {"wait-ms", [] { return usleep(number * 1000) == 0; }},
};

void* obey(void* orders) {
    for (char line[4096]; fscanf((FILE*)orders, " %4095[^\n]", line) == 1;) {
        const size_t length = strcspn(line, " ");
        operand = line + length + (line[length] == ' ' ? 1 : 0);
        number = strtoul(operand, nullptr, 10);
        for (const auto& [verb, attempt] : tries) {
            if (strlen(verb) == length && strncmp(line, verb, length) == 0)
                printf("%s %s\n", attempt() ? "yes" : "no", line);
        }
        fflush(stdout);
    }
    exit(0);
}

int main() { obey(all_orders = fopen("orders", "r")); }
