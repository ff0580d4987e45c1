#include <catch2/catch_test_macros.hpp>

#include "coroutines/engine/player_loop.hpp"
#include "lowered/runtime/effect.hpp"

namespace tracecmp::testing::runtime_test {

using namespace lowered;

namespace {

/// Yields the same object twice, and notes the frame of each step.
class Twice final : public StateMachine<"Twice"> {
public:
    Twice(Ref<Object> wait, std::vector<int>* frames) : wait_{std::move(wait)}, frames_{frames} {}

    bool MoveNext() override {
        frames_->push_back(InWorld::current().time.frame());
        return frames_->size() < 3;
    }
    Object* Current() const override { return wait_.get(); }
    void Dispose() override {}
    void Reset() override {}

private:
    Ref<Object> wait_;
    std::vector<int>* frames_;
};

/// Yields a new one-second polled wait at every step.
class Waiter final : public StateMachine<"Waiter"> {
public:
    int steps = 0;

    bool MoveNext() override {
        ++steps;
        current_ = make<WaitForSecondsRealtime>(1.0f);
        return true;
    }
    Object* Current() const override { return current_.get(); }
    void Dispose() override {}
    void Reset() override {}

private:
    Ref<Object> current_;
};

} // namespace

TEST_CASE("One WaitForSeconds can be cached and shared", "[rule]") {
    Runner runner;
    MonoBehaviour self{runner};
    const Ref<WaitForSeconds> shared = make<WaitForSeconds>(0.5f);
    std::vector<int> first;
    std::vector<int> second;
    run_frame(runner, 0.25f);
    self.StartCoroutine(make<Twice>(shared, &first));
    run_frame(runner, 0.25f);
    self.StartCoroutine(make<Twice>(shared, &second));
    while (runner.running()) run_frame(runner, 0.25f);
    CHECK(first == std::vector{1, 3, 5});
    CHECK(second == std::vector{2, 4, 6});
}

TEST_CASE("A String counts UTF-16 units, and gives its UTF-8 back") {
    const Ref<String> text = String::literal("aé€😀");
    CHECK(text->Length() == 5);
    CHECK((*text)[2] == u'€');
    CHECK(text->describe() == "aé€😀");
    CHECK(String::Concat(*String::literal("a"), (*text)[3])->describe() == "a\uFFFD");
}

TEST_CASE("One enumerator that is started twice keeps both of its waits") {
    Runner runner;
    MonoBehaviour self{runner};
    const Ref<Waiter> machine = make<Waiter>();
    self.StartCoroutine(machine);
    self.StartCoroutine(machine);
    run_frame(runner, 0.5f);
    CHECK(machine->steps == 2);
    run_frame(runner, 0.5f);
    CHECK(machine->steps == 4);
}

} // namespace tracecmp::testing::runtime_test
