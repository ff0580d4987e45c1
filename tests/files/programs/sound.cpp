// Code that looks like the mistakes of dangling.cpp and locks.cpp, and has none.
#include <condition_variable>
#include <generator>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <thread>

#include "queue.hpp"

int sum = 0;

Job copies_first(const std::string& name) {
    const std::string own = name;
    co_await Later{};
    std::puts(own.c_str());
}

Job compares_only(const int* gone) {
    co_await Later{};
    sum += gone != nullptr ? 1 : 0;
}

Job prints_nothing(std::string_view gone) {
    co_await Later{};
    std::printf("%.*s\n", 0, gone.data());
}

std::generator<int> counts(const int& limit) {
    for (int i = 0; i < limit; ++i) co_yield i;
}

/// Each round has a new `limit` in the place of the last, beside a neighbour that stays in use.
PooledJob reads_in_rounds() {
    int total = 0;
    for (int round = 1; round < 4; ++round) {
        const int limit = round;
        compares_only(&limit);
        for (const int i : counts(limit)) total += i;
        co_await Later{};
    }
    sum += total;
}

PooledJob borrows_briefly(const int& score) {
    const int own = score;
    co_await Later{};
    reads_in_rounds();
    sum += own;
}

PooledJob lends_and_ends() {
    const int score = 5;
    borrows_briefly(score);
    co_return;
}

struct Door : std::enable_shared_from_this<Door> {
    int angle = 0;
    Job swing() {
        const auto alive = shared_from_this();
        co_await Later{};
        sum += ++angle;
    }
};

std::mutex mutex;
std::recursive_mutex recursive;
std::shared_mutex shared;

Job locks_between_suspensions() {
    {
        const std::scoped_lock lock{mutex};
    }
    co_await Later{};
    const std::scoped_lock lock{mutex};
}

Job holds_on_one_thread() {
    const std::scoped_lock lock{recursive};
    const std::shared_lock reading{shared};
    co_await Later{};
}

struct Declines : std::suspend_always {
    static bool await_suspend(std::coroutine_handle<> /*handle*/) { return false; }
};

Job waits_on_condition() {
    std::condition_variable ready;
    bool is_ready = false;
    std::unique_lock lock{mutex};
    co_await Declines{};
    const std::jthread other{[&] {
        const std::scoped_lock inner{mutex};
        is_ready = true;
        ready.notify_one();
    }};
    ready.wait(lock, [&] { return is_ready; });
}

int main() {
    copies_first("Ada");
    prints_nothing(std::string(40, 'x'));
    const auto kept = [hp = 3]() -> Job {
        co_await Later{};
        sum += hp;
    };
    kept();
    [](int hp) -> Job {
        co_await Later{};
        sum += hp;
    }(4);
    std::make_shared<Door>()->swing();
    lends_and_ends();
    holds_on_one_thread();
    holds_on_one_thread();
    drain();

    waits_on_condition();
    locks_between_suspensions();
    std::jthread{drain}.join();
    delete[] new int[4];
    delete new (std::nothrow) int;
    std::printf("%d\n", sum);
}
