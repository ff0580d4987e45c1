// One golden trace per effect. Every variant is written out in the same form, and must give the
// same text: the lowered machine in full, and the others without its states and fields.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include <fmt/format.h>

#include "tests/support/golden.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"
#include "tools/trace/components.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::testing::golden_trace_test {

using trace::word_for;

namespace {

std::string scene_text(const trace::Scene& scene) {
    const auto list = [](const auto& value) { return trace::to_text(trace::as_list(value)); };
    return fmt::format("position {} rotation {} scale {} color {} text \"{}\"",
                       list(scene.transform.position), list(scene.transform.rotation),
                       list(scene.transform.scale), list(scene.color), scene.text);
}

std::string step_text(const trace::Step& step, bool with_machine) {
    std::string text = fmt::format("  #{} in {}: ", step.id, word_for(step.phase));
    text += step.point != 0 ? fmt::format("[{}] {}", step.point, word_for(step.wait))
                            : word_for(step.result);
    if (step.wait == trace::WaitKind::seconds) text += fmt::format(" {}", step.seconds);
    if (step.awaited != 0) text += fmt::format(" #{}", step.awaited);
    if (!with_machine) return text + '\n';

    text += fmt::format("\n    {} state={} current={}", step.coroutine, step.state.value(),
                        trace::to_text(step.current));
    for (const trace::Field& field : step.fields)
        text += fmt::format(" {}={}", field.name, trace::to_text(field.value));
    return text + '\n';
}

std::string trace_text(const trace::Trace& trace, bool with_machine) {
    std::string text;
    std::string scene = scene_text({});
    for (const trace::Frame& frame : trace.frames) {
        if (frame.steps.empty() && frame.log.empty() && scene_text(frame.scene) == scene) continue;
        text += fmt::format("frame {}{}\n", frame.number, frame.running ? "" : ", the last");
        for (const trace::Step& step : frame.steps) text += step_text(step, with_machine);
        for (const int id : frame.stopped) text += fmt::format("  #{} is stopped\n", id);
        for (const trace::LogEntry& entry : frame.log)
            text += fmt::format("  log in {}: {}\n", word_for(entry.phase), entry.text);
        const std::string before = std::exchange(scene, scene_text(frame.scene));
        if (scene != before) text += fmt::format("  {}\n", scene);
    }
    return text + fmt::format("{} after {} frames\n", word_for(trace.outcome), trace.frame_count);
}

} // namespace

TEST_CASE("All three variants of each effect match its golden trace", "[golden]") {
    const std::string name = GENERATE(from_range(catalog::effect_names()));
    const catalog::Effect& effect = catalog::find_effect(name);
    const trace::Scenario scenario{.frame_limit = name == "Respawn" ? 4 : 130};
    const auto trace_of = [&](const char* variant) {
        return subjects::compare({subjects::variant_subject(effect, variant)}, scenario)
            .traces.front();
    };

    const trace::Trace lowered = trace_of("lowered");
    testing::check_golden("traces/" + name + ".txt", trace_text(lowered, true));
    for (const char* variant : {"generator", "awaitable"}) {
        INFO(name << ", " << variant);
        CHECK(trace_text(trace_of(variant), false) == trace_text(lowered, false));
    }
}

} // namespace tracecmp::testing::golden_trace_test
