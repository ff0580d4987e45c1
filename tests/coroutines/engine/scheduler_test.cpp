// The scheduler's ownership of its routines. Unity's rules are tested in ../rules.
#include <memory>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include "coroutines/awaitable/effect.hpp"
#include "coroutines/engine/player_loop.hpp"

namespace tracecmp::testing::scheduler_test {

using namespace engine;

namespace {

/// The token's use count tells how many of these exist, and its value how often one was asked for
/// its address.
struct Countdown {
    std::shared_ptr<int> token;
    int frames = 0;

    bool step(Scheduler<Countdown>& scheduler) {
        if (frames-- == 0) return false;
        scheduler.wait_next_frame();
        return true;
    }
    [[nodiscard]] const void* address() const {
        ++*token;
        return this;
    }
};

awaitable::Task nested(awaitable::Behaviour& self, int depth, std::string& exits) {
    const OnExit note{[&] { exits += std::to_string(depth); }};
    if (depth < 3) co_await nested(self, depth + 1, exits);
    co_await awaitable::next_frame();
}

awaitable::Task stop_another(awaitable::Behaviour& self, const CoroutineId* other,
                             std::size_t number, std::vector<std::size_t>& ran) {
    co_await awaitable::next_frame();
    ran.push_back(number);
    if (other != nullptr) self.stop(*other);
    co_await awaitable::next_frame();
}

} // namespace

TEST_CASE("A routine is destroyed once: when it ends, is stopped, or outlasts its scheduler") {
    constexpr int each = 1500; // More than one chunk of slots.
    const auto token = std::make_shared<int>();
    CoroutineOwner short_lived;
    CoroutineOwner stopped;
    CoroutineOwner forgotten;
    {
        Scheduler<Countdown> scheduler;
        for (int i = 0; i < each; ++i) {
            scheduler.start(short_lived, {token, 1});
            scheduler.start(stopped, {token, 100});
            scheduler.start(forgotten, {token, 100});
        }
        CHECK(token.use_count() == 1 + 3 * each);
        run_frame(scheduler, 0.1f);
        CHECK(token.use_count() == 1 + 2 * each);
        scheduler.stop_all(stopped);
        CHECK(token.use_count() == 1 + each);
    }
    CHECK(token.use_count() == 1);
}

TEST_CASE("A long queue is prefetched, apart from those in it that were stopped") {
    const auto running_token = std::make_shared<int>();
    const auto stopped_token = std::make_shared<int>();
    CoroutineOwner running;
    CoroutineOwner stopped;
    Scheduler<Countdown> scheduler;
    for (int i = 0; i < 15'000; ++i) {
        scheduler.start(running, {running_token, 1});
        scheduler.start(stopped, {stopped_token, 1});
    }
    scheduler.stop_all(stopped);
    run_frame(scheduler, 0.1f);
    CHECK(*running_token > 0);
    CHECK(*stopped_token == 0);
    CHECK_FALSE(scheduler.running());
}

TEST_CASE("Coroutines that stop those ahead of them in a long queue disturb no others") {
    constexpr std::size_t count = 40'000;
    for (const std::size_t ahead : {1U, 16U, 17U, 18U}) {
        awaitable::Runner runner;
        awaitable::Behaviour self{runner};
        std::vector<CoroutineId> ids(count + ahead);
        std::vector<std::size_t> ran;
        for (std::size_t i = 0; i < count; ++i)
            ids[i] =
                self.start(stop_another(self, i % 50 == 0 ? &ids[i + ahead] : nullptr, i, ran));
        run_frame(runner, 0.1f);

        std::vector<std::size_t> expected;
        for (std::size_t i = 0; i < count; ++i) {
            if (i % 50 != ahead) expected.push_back(i);
        }
        CHECK(ran == expected);
    }
}

TEST_CASE("If a step asks for two waits, the last one counts, also across a start") {
    struct Undecided {
        int* steps;
        CoroutineOwner* owner;

        bool step(Scheduler<Undecided>& scheduler) const {
            ++*steps;
            scheduler.wait_next_frame();
            scheduler.wait_seconds(owner != nullptr ? 0.25f : 100.0f);
            if (owner != nullptr) scheduler.start(*owner, {steps, nullptr});
            return true;
        }
        [[nodiscard]] const void* address() const { return this; }
    };
    int steps = 0;
    CoroutineOwner owner;
    Scheduler<Undecided> scheduler;
    scheduler.start(owner, {&steps, &owner});
    run_frame(scheduler, 0.2f);
    CHECK(steps == 2);
    run_frame(scheduler, 0.2f);
    CHECK(steps == 4);
}

TEST_CASE("A runner destroys what is left innermost first, and before its pool") {
    std::string exits;
    CoroutineOwner forgotten;
    {
        awaitable::Runner runner{awaitable::Frames::pooled};
        awaitable::Behaviour self{runner};
        runner.start(forgotten, nested(self, 1, exits));
    }
    CHECK(exits == "321");
}

} // namespace tracecmp::testing::scheduler_test
