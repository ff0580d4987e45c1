// All that could spoil a picture: long names, text that is markup or no text at all, more
// coroutines than there are lifelines, a large frame, and a crash.
#include <coroutine>
#include <cstdio>
#include <cstdlib>

struct Task {
    struct promise_type {
        Task get_return_object() { return {Handle::from_promise(*this)}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    using Handle = std::coroutine_handle<promise_type>;
    Handle handle;
};

Task a_name_that_goes_on_and_on_for_much_longer_than_any_column_or_title_could_hold_in_one_line() {
    [[maybe_unused]] char größe[50000] = {};
    std::puts("</text><script>alert('&amp;')</script> ]]> \x01\x1b[31m \xff \xef\xbf\xbf 日本語");
    co_await std::suspend_always{}; // <b>&
    std::printf("%05000d\n", 1);
    std::fputs("an error\n", stderr);
}

Task nest(int depth) {
    if (depth > 0) nest(depth - 1).handle.destroy();
    co_await std::suspend_always{};
}

int main() {
    a_name_that_goes_on_and_on_for_much_longer_than_any_column_or_title_could_hold_in_one_line()
        .handle.resume();
    nest(13);
    std::fflush(stdout);
    std::abort();
}
