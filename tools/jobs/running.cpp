// Runs a selection, and adds what is known about its divergences.
#include <algorithm>
#include <cmath>

#include "tools/catalog/catalog.hpp"
#include "tools/jobs/selection.hpp"
#include "tools/prove/async/causes.hpp"
#include "tools/prove/awaiters/running_ahead.hpp"
#include "tools/prove/port/port_proof.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/gaps.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::jobs {
namespace {

/// A few units in the last place of a float.
constexpr float rounding = 1e-6f;

std::string rounding_hint(const std::vector<float>& expected, const std::vector<float>& actual) {
    float widest = 0.0f;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const float gap = std::abs(expected[i] - actual[i]);
        if (!std::isfinite(gap) || gap > rounding * std::max(1.0f, std::abs(expected[i])))
            return {};
        widest = std::max(widest, gap);
    }
    if (widest == 0.0f) return "Only the sign of a zero differs. --tolerance 0 accepts that.";
    return fmt::format(
        "The gap is {:.1g}, which looks like rounding: a double in place of a float, "
        "or sums in another order. --tolerance {:g} accepts that much.",
        widest, std::pow(10.0, std::ceil(std::log10(widest)) + 1.0));
}

/// A faithful port often differs in a log line or in a last digit. This names the flag that accepts
/// such a difference.
std::string hint_for(const trace::Divergence& divergence) {
    const auto* expected = std::get_if<std::vector<float>>(&divergence.expected);
    const auto* actual = std::get_if<std::vector<float>>(&divergence.actual);
    if (expected != nullptr && actual != nullptr && expected->size() == actual->size())
        return rounding_hint(*expected, *actual);

    switch (divergence.aspect) {
    case trace::Aspect::fields:
        return "The fields that both scripts have are compared too. --ignore fields leaves them "
               "out.";
    case trace::Aspect::log_levels:
        return "A warning or an error differs from a plain line. --ignore log-levels accepts that.";
    case trace::Aspect::made:
        return "One of them has made an object that the other has not. --ignore made accepts that.";
    case trace::Aspect::parent:
        return "One of them has changed an object's parent. --ignore parent accepts that.";
    case trace::Aspect::log:
        if (!std::holds_alternative<std::monostate>(divergence.actual)) return {};
        return "The log is compared too. If the line is left out on purpose, add --ignore log.";
    default: return {};
    }
}

void explain_divergences(trace::Comparison& comparison, const Selection& selection) {
    if (selection.rehearsal)
        prove::explain_stops(comparison, selection.subjects, *selection.rehearsal);
    if (selection.effects.size() == 1) explain(*selection.effects.front(), comparison);
    if (!selection.has_files || comparison.is_of_programs()) return;
    prove::explain_async_differences(comparison, selection.subjects, selection.suggests_flags);
    prove::explain_skipped_waits(comparison, selection.subjects);
    if (!selection.suggests_flags) return;
    for (trace::Divergence& divergence : comparison.divergences) {
        if (divergence.explanation.empty()) divergence.explanation = hint_for(divergence);
    }
}

} // namespace

trace::Comparison run(const Selection& selection, subjects::Keep keep, Notices& notices) {
    trace::Comparison comparison =
        subjects::compare(selection.subjects, selection.scenario, keep, selection.criteria);
    if (const trace::Trace* alone = incomparable_trace(comparison);
        alone != nullptr && comparison.equivalent()) {
        throw Trouble{"nothing is left to compare: all that {} records is ignored, or missing from "
                      "the others",
                      alone->name};
    }
    for (trace::Trace& trace : comparison.traces)
        trace.unfolds_libraries = selection.scenario.unfolds_libraries;
    comparison.budget = selection.budget;
    comparison.effect = selection.title;
    comparison.lessons = selection.lessons();
    explain_divergences(comparison, selection);
    std::ranges::move(views::notice_lines(comparison), std::back_inserter(notices));
    return comparison;
}

void note_strictness(const trace::Comparison& comparison, Notices& notices) {
    if (comparison.failed() || !fails_strictness(comparison)) return;
    const Names missing = not_compared(comparison, trace::Gap::Kind::missing);
    std::string cause = fmt::format(
        "it is still running at the {0} limit; give --frames N to say how many {0}s are enough",
        comparison.frame_word());
    if (misses_unreached(comparison))
        cause = "some of its code never ran; --ignore unreached accepts that";
    if (!missing.empty()) cause = missing.front();
    notices.push_back(fmt::format("{}: not everything was compared, which --strict forbids: {}",
                                  comparison.effect, cause));
}

trace::Comparison judge(const Selection& selection, subjects::Keep keep, Notices& notices) {
    trace::Comparison comparison = run(selection, keep, notices);
    note_strictness(comparison, notices);
    return comparison;
}

std::vector<views::Generated> generated_code(const Selection& selection, Notices& notices) {
    std::vector<views::Generated> all;
    for (const auto& [script, lower_it] : selection.lowerers) {
        try {
            if (lower::LoweredFile file = lower_it(); !file.is_cpp || !file.lowerings.empty())
                all.push_back({script, std::move(file)});
        } catch (const Trouble& trouble) {
            notices.push_back(script + " has no generated code to show: " + trouble.what());
        }
    }
    return all;
}

} // namespace tracecmp::jobs
