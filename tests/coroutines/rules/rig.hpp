// Lets one test run on every runner. A test writes its coroutine as a list of operations, and each
// rig has a real coroutine of its own kind that carries the list out.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "coroutines/engine/waits.hpp"

namespace tracecmp::testing {

using engine::CoroutineId;
using engine::Phase;
using Lines = std::vector<std::string>;

struct Operation;
using Script = std::vector<Operation>;

struct Operation {
    enum class Kind : std::uint8_t {
        act,
        log,
        next_frame,
        zero,
        seconds,
        realtime,
        fixed_update,
        end_of_frame,
        until,
        wait_while,
        join,
        child,
        start_and_join,
    };
    Kind kind = Kind::act;
    int repeats = 1;
    float seconds = 0.0f;
    std::string text;
    std::function<void()> action;
    std::function<bool()> predicate;
    const CoroutineId* other = nullptr;
    /// Made on demand, so that a script can nest itself.
    std::function<Script()> script;
};

using Kind = Operation::Kind;
inline Operation act(std::function<void()> action) { return {.action = std::move(action)}; }
inline Operation say(std::string text) { return {.kind = Kind::log, .text = std::move(text)}; }
inline Operation yield_null() { return {.kind = Kind::next_frame}; }
/// C++ has no such thing as yielding any object, so there it is next_frame().
inline Operation yield_zero() { return {.kind = Kind::zero}; }
inline Operation seconds(float t) { return {.kind = Kind::seconds, .seconds = t}; }
inline Operation realtime(float t) { return {.kind = Kind::realtime, .seconds = t}; }
inline Operation fixed_update() { return {.kind = Kind::fixed_update}; }
inline Operation end_of_frame() { return {.kind = Kind::end_of_frame}; }
inline Operation until(std::function<bool()> done) {
    return {.kind = Kind::until, .predicate = std::move(done)};
}
inline Operation wait_while(std::function<bool()> busy) {
    return {.kind = Kind::wait_while, .predicate = std::move(busy)};
}
inline Operation join(const CoroutineId& other) { return {.kind = Kind::join, .other = &other}; }
inline Operation times(int count, Operation operation) {
    operation.repeats = count;
    return operation;
}
Operation fail_with(std::string message);
/// `form` is Kind::child for `yield return Child()`, or Kind::start_and_join.
Operation nest(Kind form, Script script);

class Rig : protected engine::Observer {
public:
    /// Each log line, after its frame's number: "2 hello".
    Lines log;
    /// The phase of each.
    std::vector<Phase> phases;
    CoroutineId last_stepped;
    /// Called where Unity calls FixedUpdate, Update and LateUpdate.
    std::function<void(Phase)> scripts = [](Phase /*phase*/) {};

    /// Starts `script` in Update of the next frame, and runs that many frames.
    CoroutineId play(const Script& script, int frames, float dt = 0.01f);
    void run(int frames, float dt = 0.01f);
    /// Does `action` in Update of the next frame, and runs that many frames.
    void in_update(const std::function<void()>& action, int frames, float dt = 0.01f);

    engine::Clock& time() { return scheduler().world.time; }
    bool running() { return scheduler().running(); }

    virtual engine::Waits& scheduler() = 0;
    virtual CoroutineId start(Script script) = 0;
    virtual void stop(CoroutineId id) = 0;
    virtual void stop_all() = 0;
    virtual void set_active(bool active) = 0;
    virtual void set_enabled(bool enabled) = 0;
    /// Destroys the object, and puts a new one in its place.
    virtual void destroy_object() = 0;

protected:
    virtual void run_frame(float dt, const std::function<void(Phase)>& callback) = 0;

    void step_began(CoroutineId id) override { last_stepped = id; }
    void suspending(const engine::Suspension& /*suspension*/) override {}
    void step_ended(engine::StepResult /*result*/, const void* /*body*/) override {}
    void coroutine_ended(CoroutineId /*id*/, engine::StepResult /*fate*/) override {}
    void logged(std::string_view text, engine::LogLevel level) override;
};

/// Catch2 runs the calling test once for each runner: lowered, generator, awaitable and pooled.
std::unique_ptr<Rig> each_runner();

} // namespace tracecmp::testing
