#include "tests/coroutines/rules/rig.hpp"

#include <optional>
#include <stdexcept>

#include "coroutines/awaitable/effect.hpp"
#include "coroutines/engine/player_loop.hpp"
#include "coroutines/generator/effect.hpp"
#include "lowered/runtime/effect.hpp"

namespace tracecmp::testing {
namespace {

struct Cursor {
    Script script;
    std::size_t index = 0;

    /// Null at the end.
    const Operation* next() {
        while (index < script.size() && script[index].repeats-- == 0) ++index;
        return index < script.size() ? &script[index] : nullptr;
    }
};

std::generator<generator::Wait> as_generator(generator::Behaviour& self, Script script) {
    Cursor cursor{std::move(script)};
    while (const Operation* next = cursor.next()) {
        const Operation& operation = *next;
        switch (operation.kind) {
        case Kind::act: operation.action(); break;
        case Kind::log: self.log(operation.text); break;
        case Kind::next_frame:
        case Kind::zero: co_yield generator::next_frame(); break;
        case Kind::seconds: co_yield generator::seconds(operation.seconds); break;
        case Kind::realtime: co_yield generator::realtime_seconds(operation.seconds); break;
        case Kind::fixed_update: co_yield generator::fixed_update(); break;
        case Kind::end_of_frame: co_yield generator::end_of_frame(); break;
        case Kind::until: co_yield generator::until(operation.predicate); break;
        case Kind::wait_while:
            co_yield generator::until([&] { return !operation.predicate(); });
            break;
        case Kind::join: co_yield *operation.other; break;
        case Kind::child: co_yield as_generator(self, operation.script()); break;
        case Kind::start_and_join:
            co_yield self.start(as_generator(self, operation.script()));
            break;
        }
    }
}

awaitable::Task as_task(awaitable::Behaviour& self, Script script) {
    using awaitable::operator co_await;
    Cursor cursor{std::move(script)};
    while (const Operation* next = cursor.next()) {
        const Operation& operation = *next;
        switch (operation.kind) {
        case Kind::act: operation.action(); break;
        case Kind::log: self.log(operation.text); break;
        case Kind::next_frame:
        case Kind::zero: co_await awaitable::next_frame(); break;
        case Kind::seconds: co_await awaitable::seconds(operation.seconds); break;
        case Kind::realtime: co_await awaitable::realtime_seconds(operation.seconds); break;
        case Kind::fixed_update: co_await awaitable::fixed_update(); break;
        case Kind::end_of_frame: co_await awaitable::end_of_frame(); break;
        case Kind::until: co_await awaitable::until(operation.predicate); break;
        case Kind::wait_while:
            co_await awaitable::until([&] { return !operation.predicate(); });
            break;
        case Kind::join: co_await *operation.other; break;
        case Kind::child: co_await as_task(self, operation.script()); break;
        case Kind::start_and_join: co_await self.start(as_task(self, operation.script())); break;
        }
    }
}

using lowered::make;
using lowered::Ref;

class Lambda final : public lowered::Predicate {
public:
    explicit Lambda(std::function<bool()> body) : body_{std::move(body)} {}
    bool Invoke() const override { return body_(); }

private:
    std::function<bool()> body_;
};

class Machine final : public lowered::StateMachine<"Script"> {
public:
    Machine(lowered::MonoBehaviour* self, Script script)
        : self_{self}, cursor_{std::move(script)} {}

    bool MoveNext() override {
        while (const Operation* next = cursor_.next()) {
            const Operation& operation = *next;
            if (operation.kind == Kind::act) {
                operation.action();
            } else if (operation.kind == Kind::log) {
                lowered::Debug::Log(operation.text);
            } else {
                current_ = instruction_for(operation);
                return true;
            }
        }
        return false;
    }
    lowered::Object* Current() const override { return current_.get(); }
    void Dispose() override { self_->log("disposed"); }
    void Reset() override { throw lowered::NotSupportedException{}; }

private:
    Ref<lowered::Object> instruction_for(const Operation& operation) {
        switch (operation.kind) {
        case Kind::zero: return lowered::box(0);
        case Kind::seconds: return make<lowered::WaitForSeconds>(operation.seconds);
        case Kind::realtime: return make<lowered::WaitForSecondsRealtime>(operation.seconds);
        case Kind::fixed_update: return make<lowered::WaitForFixedUpdate>();
        case Kind::end_of_frame: return make<lowered::WaitForEndOfFrame>();
        case Kind::until: return make<lowered::WaitUntil>(make<Lambda>(operation.predicate));
        case Kind::wait_while: return make<lowered::WaitWhile>(make<Lambda>(operation.predicate));
        case Kind::join: return make<lowered::Coroutine>(*operation.other);
        case Kind::child: return make<Machine>(self_, operation.script());
        case Kind::start_and_join:
            return self_->StartCoroutine(make<Machine>(self_, operation.script()));
        default: return nullptr;
        }
    }

    lowered::MonoBehaviour* self_;
    Cursor cursor_;
    Ref<lowered::Object> current_;
};

lowered::Routine as_machine(lowered::MonoBehaviour& self, Script script) {
    return lowered::Routine{make<Machine>(&self, std::move(script))};
}

template <class Runner, class Behaviour, auto routine_for> class RigOf final : public Rig {
public:
    explicit RigOf(auto... arguments) : runner_{arguments...} { runner_.world.observer = this; }

    engine::Waits& scheduler() override { return runner_; }
    CoroutineId start(Script script) override {
        return self_->start(routine_for(*self_, std::move(script)));
    }
    void stop(CoroutineId id) override { self_->stop(id); }
    void stop_all() override { self_->stop_all(); }
    void set_active(bool active) override { self_->set_active(active); }
    void set_enabled(bool enabled) override { self_->enabled = enabled; }
    void destroy_object() override { self_.emplace(runner_); }

protected:
    void run_frame(float dt, const std::function<void(Phase)>& callback) override {
        engine::run_frame(runner_, dt, callback);
    }

private:
    Runner runner_;
    std::optional<Behaviour> self_{std::in_place, runner_};
};

} // namespace

Operation fail_with(std::string message) {
    return act([message = std::move(message)] { throw std::runtime_error{message}; });
}

Operation nest(Kind form, Script script) {
    return {.kind = form, .script = [script = std::move(script)] { return script; }};
}

void Rig::in_update(const std::function<void()>& action, int frames, float dt) {
    run_frame(dt, [&](Phase phase) {
        if (phase == Phase::update) action();
        scripts(phase);
    });
    run(frames - 1, dt);
}

CoroutineId Rig::play(const Script& script, int frames, float dt) {
    CoroutineId id;
    in_update([&] { id = start(script); }, frames, dt);
    return id;
}

void Rig::run(int frames, float dt) {
    for (int i = 0; i < frames; ++i) run_frame(dt, scripts);
}

void Rig::logged(std::string_view text, engine::LogLevel /*level*/) {
    log.push_back(std::to_string(time().frame()) + ' ' + std::string{text});
    phases.push_back(scheduler().world.phase);
}

std::unique_ptr<Rig> each_runner() {
    const std::string name =
        GENERATE(as<std::string>{}, "lowered", "generator", "awaitable", "pooled");
    UNSCOPED_INFO("on the " << name << " runner");
    if (name == "lowered")
        return std::make_unique<RigOf<lowered::Runner, lowered::MonoBehaviour, as_machine>>();
    if (name == "generator")
        return std::make_unique<RigOf<generator::Runner, generator::Behaviour, as_generator>>();
    return std::make_unique<RigOf<awaitable::Runner, awaitable::Behaviour, as_task>>(
        name == "pooled" ? awaitable::Frames::pooled : awaitable::Frames::from_heap);
}

} // namespace tracecmp::testing
