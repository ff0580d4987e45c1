// Do the C++ compiler's work: write the resume function of this generator, with no co_yield.
//
//     Numbers factors(int n) {
//         for (int factor = 2; factor * factor <= n; ++factor) {
//             while (n % factor == 0) {
//                 co_yield factor;
//                 n /= factor;
//                 std::printf("  %d remains\n", n);
//             }
//         }
//         if (n > 1) co_yield n;
//     }
//
// `tracecmp lower examples/fibonacci.cpp` shows the manner. Every awaiter here would be a
// suspend_always, so leave the awaiters out. Change only Frame. The check compares what is printed.
#include <coroutine>
#include <cstdio>

struct Promise {
    int value = 0;
    void yield_value(int yielded) { value = yielded; }
};

// It begins as a compiler's frame does, so that a real coroutine_handle works on it.
struct Frame {
    // The handle's done() is true once this is null.
    void (*resume_fn)(void*) = [](void* frame) { static_cast<Frame*>(frame)->resume(); };
    void (*destroy_fn)(void*) = [](void* frame) { delete static_cast<Frame*>(frame); };
    Promise promise{};
    int state = 0;
    int n = 0;
    // TODO: the locals that are needed after a co_yield.

    void resume() {
        // TODO: go on from where the last call stopped, as far as the next co_yield.
        resume_fn = nullptr;
    }
};

class Numbers {
public:
    explicit Numbers(Frame* frame) : handle_{std::coroutine_handle<Promise>::from_address(frame)} {}
    Numbers(const Numbers&) = delete;
    ~Numbers() { handle_.destroy(); }

    bool next() {
        if (!handle_.done()) handle_.resume();
        return !handle_.done();
    }
    int value() const { return handle_.promise().value; }

private:
    std::coroutine_handle<Promise> handle_;
};

// The ramp: all that is left of the function. It runs none of the body.
Numbers factors(int n) { return Numbers{new Frame{.n = n}}; }

void print_next(const char* name, Numbers& numbers) {
    if (numbers.next())
        std::printf("%s has the factor %d\n", name, numbers.value());
    else
        std::printf("%s has no more\n", name);
}

int main() {
    Numbers first = factors(84);
    Numbers second = factors(25);
    for (int round = 0; round < 5; ++round) {
        print_next("84", first);
        print_next("25", second);
    }
}
