// What a user's C++ file is compiled against. The file ends with one line,
//
//     TRACECMP_EFFECT(shake, duration = 0.5, magnitude)
//
// which names a function and those of its parameters that follow `self`. What the function returns
// says how it is run. This folder is the rest of the program that the file becomes, a child of
// tracecmp. docs/guides/cpp-effects.md is the manual.
#pragma once

#include <concepts>
#include <generator>
#include <optional>
#include <type_traits>
#include <variant>

#include "coroutines/awaitable/effect.hpp"
#include "coroutines/generator/effect.hpp"
#include "lowered/runtime/effect.hpp"
#include "tools/entry/each_frame.hpp"
#include "tools/entry/setup.hpp"
#include "tools/record/stage.hpp"
#include "tools/record/variant_runs.hpp"

#define TRACECMP_EFFECT(function, ...)                                                             \
    [[maybe_unused]] static const ::tracecmp::entry::Effect tracecmp_effect{                       \
        +(function), #function, #__VA_ARGS__, __LINE__};

namespace tracecmp::entry {

using PlainGenerator = std::generator<std::monostate>;

/// A functor, a runner or a task of the user's own. tick() says whether there is more to do.
template <class T>
concept Ticked = requires(T effect) {
    { effect.tick() } -> std::same_as<bool>;
};

/// A task of the user's own that the engine's scheduler can run.
template <class T>
concept Scheduled = requires(T task, engine::Scheduler<T>& scheduler) {
    { task.step(scheduler) } -> std::same_as<bool>;
    { task.address() } -> std::convertible_to<const void*>;
};

/// The `self` of such a task.
template <class Task> using BehaviourOf = engine::BasicBehaviour<engine::Scheduler<Task>, Task>;

template <class Result> consteval trace::Style style_of() {
    if (std::convertible_to<Result, lowered::Ref<lowered::IEnumerator>>)
        return trace::Style::lowered;
    if (std::same_as<Result, std::generator<generator::Wait>>) return trace::Style::generator;
    if (std::same_as<Result, PlainGenerator>) return trace::Style::generator;
    return std::same_as<Result, awaitable::Task> ? trace::Style::awaitable : trace::Style::other;
}

/// Keeps what `call` returns where it was made, since a runner may point into itself.
template <class Result, class Call> class Ticker final : public EachFrame {
public:
    explicit Ticker(Call call) : call_{std::move(call)} {}

    void begin(generator::Behaviour& self) override { made_.emplace(call_, self); }
    bool tick() override { return made_->effect.tick(); }
    void end() override { made_.reset(); }

private:
    struct Made {
        Made(Call& call, generator::Behaviour& self) : effect{call(self)} {}
        Result effect;
    };
    Call call_;
    std::optional<Made> made_;
};

/// `call` takes `self` alone.
template <class Result, class Self, class Call>
std::unique_ptr<process::Run> run(Call& call, const Setup& setup) {
    if constexpr (style_of<Result>() == trace::Style::lowered) {
        static_assert(std::derived_from<lowered::MonoBehaviour, Self>,
                      "a state machine's first parameter must be lowered::MonoBehaviour&");
        return record::run_lowered(call, setup.scenario(), setup.source(), setup.name());
    } else if constexpr (std::same_as<Result, awaitable::Task>) {
        static_assert(std::derived_from<awaitable::Behaviour, Self>,
                      "a Task's first parameter must be awaitable::Behaviour&");
        return record::run_awaitable(call, setup.scenario(), setup.frames());
    } else if constexpr (style_of<Result>() == trace::Style::generator || Ticked<Result>) {
        static_assert(std::derived_from<generator::Behaviour, Self>,
                      "the first parameter must be generator::Behaviour& or engine::GameObject&");
        if constexpr (Ticked<Result>) {
            return run_each_frame(std::make_shared<Ticker<Result, Call>>(call), setup);
        } else if constexpr (std::same_as<Result, PlainGenerator>) {
            return run_plain_generator(call, setup);
        } else {
            return record::run_generator(call, setup.scenario());
        }
    } else if constexpr (Scheduled<Result>) {
        using Behaviour = BehaviourOf<Result>;
        static_assert(std::derived_from<Behaviour, Self>,
                      "the first parameter must be entry::BehaviourOf<YourTask>&");
        return record::run_stage(
            std::make_unique<record::BasicStage<engine::Scheduler<Result>, Behaviour>>(
                [call](Behaviour& self) mutable { self.start(call(self)); }),
            setup.scenario());
    } else {
        static_assert(false, "an effect must return Ref<IEnumerator>, std::generator<Wait>, Task, "
                             "std::generator<std::monostate>, or an object with bool tick()");
    }
}

/// What TRACECMP_EFFECT declares. It announces itself to the child's main().
class Effect : public EntryPoint {
public:
    template <class Result, class Self, class... Parameters>
    Effect(Result (*function)(Self&, Parameters...), const char* name, const char* parameters,
           int line)
        : EntryPoint{{.function = name,
                      .parameters = parameters,
                      .line = line,
                      .style = style_of<Result>(),
                      .arity = sizeof...(Parameters)},
                     [function](Setup& setup) {
                         return start(function, setup, std::index_sequence_for<Parameters...>{});
                     }} {}

    template <class Other>
    Effect(Other /*function*/, const char* /*name*/, const char* /*parameters*/, int /*line*/)
        : EntryPoint{{}, {}} {
        static_assert(false, "TRACECMP_EFFECT needs a function whose first parameter is a "
                             "reference, as in Task fade(Behaviour& self)");
    }

private:
    /// The arguments are read now, so that doing so is not charged to the effect, and they last
    /// as long as the run.
    template <class Result, class Self, class... Parameters, std::size_t... i>
    static std::unique_ptr<process::Run> start(Result (*function)(Self&, Parameters...),
                                               Setup& setup,
                                               std::index_sequence<i...> /*indices*/) {
        auto call = [function, &setup,
                     ... arguments = setup.argument<Parameters>(i)](auto& self) mutable -> Result {
            setup.begin(self, self.runner().world);
            return function(self, arguments...);
        };
        return run<Result, std::remove_const_t<Self>>(call, setup);
    }
};

} // namespace tracecmp::entry
