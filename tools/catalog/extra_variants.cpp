#include "tools/catalog/extra_variants.hpp"

#include <optional>

#include "coroutines/draw/runner.hpp"
#include "coroutines/generator/eager/runner.hpp"
#include "lowered/functor/functors.hpp"
#include "tools/record/ticked_run.hpp"
#include "tools/support/names.hpp"

namespace tracecmp::catalog {
namespace {

using engine::GameObject;
using trace::Scenario;
using trace::Style;

class TickedFunctor final : public record::TickedEffect {
public:
    bool begin(GameObject& object) override {
        functor_.emplace(object);
        return false;
    }
    bool tick(GameObject& /*object*/) override { return functor_ && !(*functor_)(); }

private:
    std::optional<lowered::functor::TimeWarp> functor_;
};

class TickedEagerRunner final : public record::TickedEffect {
public:
    bool begin(GameObject& object) override {
        runner_.add(generator::eager::time_warp(object));
        return true;
    }
    bool tick(GameObject& /*object*/) override {
        runner_.run();
        return runner_.running();
    }

private:
    generator::eager::Runner runner_;
};

/// Plays the renderer: it shows each Draw on the object, so that scenes can be compared.
class TickedDraws final : public record::TickedEffect {
public:
    explicit TickedDraws(draw::Effect body) : body_{body} {}

    bool begin(GameObject& /*object*/) override {
        runner_.add(body_, 0);
        return false;
    }
    bool tick(GameObject& object) override {
        for (const draw::Draw& drawn : runner_.next_frame()) {
            object.transform = drawn.transform;
            object.color = drawn.color;
        }
        return runner_.running();
    }

private:
    draw::Effect body_;
    draw::Runner runner_;
};

} // namespace

ExtraVariant time_warp_functor() {
    return {"functor", Style::other, "lowered/functor/time_warp.cpp", [](const Scenario& scenario) {
                return record::run_ticked(std::make_unique<TickedFunctor>(), scenario, "TimeWarp");
            }};
}

ExtraVariant time_warp_eager_runner() {
    return {"eager-runner", Style::generator, "coroutines/generator/eager/time_warp.cpp",
            [](const Scenario& scenario) {
                return record::run_ticked(std::make_unique<TickedEagerRunner>(), scenario,
                                          "TimeWarp");
            }};
}

ExtraVariant draw_variant(const std::string& effect, draw::Effect body) {
    return {"draw", Style::generator, "coroutines/draw/effects/" + snake_case(effect) + ".cpp",
            [effect, body](const Scenario& scenario) {
                return record::run_ticked(std::make_unique<TickedDraws>(body), scenario, effect);
            }};
}

ExtraVariant elements_of_variant(const std::string& effect, record::GeneratorEffect body) {
    return {"elements-of", Style::generator,
            "coroutines/generator/effects/elements_of/" + snake_case(effect) + ".cpp",
            [body = std::move(body)](const Scenario& scenario) {
                return record::run_generator(body, scenario);
            }};
}

} // namespace tracecmp::catalog
