// A whole program, with a generator type of its own. It has nothing of tracecmp's in it.
#include <coroutine>
#include <cstdio>
#include <utility>

class Numbers {
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct promise_type {
        int value = 0;

        // A compiler first tries to make the promise from the coroutine's arguments. Without a
        // constructor that would succeed, and put the argument in `value`.
        promise_type() = default;

        Numbers get_return_object() { return Numbers{Handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always yield_value(int yielded) {
            value = yielded;
            return {};
        }
        void return_void() {}
        void unhandled_exception() { throw; }
        std::suspend_always final_suspend() noexcept { return {}; }
    };

    explicit Numbers(Handle handle) : handle_{handle} {}
    Numbers(const Numbers&) = delete;
    ~Numbers() { handle_.destroy(); }

    bool next() {
        handle_.resume();
        return !handle_.done();
    }
    int value() const { return handle_.promise().value; }

private:
    Handle handle_;
};

Numbers fibonacci(int limit) {
    int a = 1, b = 2;
    while (a < limit) {
        co_yield a;
        a = std::exchange(b, a + b);
    }
}

int main() {
    Numbers numbers = fibonacci(3);
    while (numbers.next()) std::printf("%d\n", numbers.value());
}
