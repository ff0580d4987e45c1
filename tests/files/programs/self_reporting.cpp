// Each promise and awaiter here prints its own calls, as "ID CALL". That is a second record of what
// happened, which owes nothing to tracecmp's hooks.
#include <coroutine>
#include <cstdio>
#include <cstdlib>

using AnyHandle = std::coroutine_handle<>;

int coroutines_called = 0;
AnyHandle parked;

void say(int id, const char* call) { std::printf("%d %s\n", id, call); }

/// await_suspend returns `answer`, or parks the coroutine if Answer is void.
template <class Answer> struct Awaiter {
    int id = 0;
    bool is_ready = false;
    Answer (*answer)(AnyHandle) = nullptr;

    bool await_ready() noexcept { return say(id, "await_ready"), is_ready; }
    Answer await_suspend(AnyHandle self) noexcept { return say(id, "await_suspend"), answer(self); }
    void await_resume() noexcept { say(id, "await_resume"); }
    ~Awaiter() { say(id, "~Awaiter"); }
};

struct Ready {};
struct Park {};
struct Decline {};
struct Accept {};

struct Task {
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct promise_type {
        int id = coroutines_called;
        AnyHandle parent = std::noop_coroutine();
        static inline AnyHandle child;
        static inline int latest_destroyed = 0;

        promise_type() = default; // An aggregate would be filled with the coroutine's arguments.
        static void* operator new(std::size_t bytes) {
            return say(++coroutines_called, "allocate"), std::malloc(bytes);
        }
        static void operator delete(void* frame) {
            say(latest_destroyed, "free"), std::free(frame);
        }
        ~promise_type() { say(latest_destroyed = id, "~promise_type"); }

        Task get_return_object() {
            return say(id, "get_return_object"), Task{Handle::from_promise(*this)};
        }
        Awaiter<void> initial_suspend() {
            return say(id, "initial_suspend"), Awaiter<void>{id, false, [](AnyHandle) {}};
        }
        Awaiter<AnyHandle> final_suspend() noexcept {
            say(id, "final_suspend");
            return {id, false, [](AnyHandle self) {
                        return Handle::from_address(self.address()).promise().parent;
                    }};
        }
        void return_value(int) { say(id, "return_value"); }
        void unhandled_exception() { say(id, "unhandled_exception"); }
        Awaiter<void> yield_value(int) {
            say(id, "yield_value");
            return {id, false, [](AnyHandle self) { parked = self; }};
        }

        Awaiter<void> await_transform(Ready) {
            return say(id, "await_transform"), Awaiter<void>{id, true};
        }
        Awaiter<void> await_transform(Park) {
            say(id, "await_transform");
            return {id, false, [](AnyHandle self) { parked = self; }};
        }
        Awaiter<bool> await_transform(Decline) {
            say(id, "await_transform");
            return {id, false, [](AnyHandle) { return false; }};
        }
        Awaiter<bool> await_transform(Accept) {
            say(id, "await_transform");
            return {id, false, [](AnyHandle self) { return parked = self, true; }};
        }
        Awaiter<AnyHandle> await_transform(const Task& task) {
            say(id, "await_transform");
            task.handle.promise().parent = Handle::from_promise(*this);
            child = task.handle;
            return {id, false, [](AnyHandle) { return child; }};
        }
    };

    Handle handle;
    ~Task() { handle.destroy(); }
};

template <class Number> Task leaf(Number number) {
    co_await Ready{};
    co_await Decline{};
    co_yield 1;
    if (number > 1) throw number;
    co_return 0;
}

Task root() {
    co_await leaf(1);
    co_await Accept{};
    co_await leaf(2.0);
    const auto lambda = []() -> Task {
        co_await Park{};
        co_return 0;
    };
    co_await lambda();
    co_return 0;
}

int main() {
    const Task finished = root();
    finished.handle.resume();
    while (!finished.handle.done()) parked.resume();

    const Task abandoned = root();
    abandoned.handle.resume();
}
