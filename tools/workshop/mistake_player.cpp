#include "tools/workshop/mistake_player.hpp"

#include "tools/workshop/feedback.hpp"

namespace tracecmp::workshop {
namespace {

/// Its fields stay if the trial compares them, since the feedback then names them too.
void hide_the_code(trace::Frame& frame, bool keeps_fields) {
    for (trace::Step& step : frame.steps) {
        step.line = 0;
        if (!keeps_fields) step.fields.clear();
    }
    for (trace::Event& event : frame.events) {
        event.line = event.by_line = 0;
        event.fields.clear();
    }
}

void hide_the_code(trace::Trace& reference, bool keeps_fields) {
    reference.source = {};
    reference.notices.clear();
    reference.layouts.clear();
    reference.sites = {};
    if (auto* program = std::get_if<trace::ProgramRun>(&reference.kind))
        program->other_sources.clear();
    for (trace::Frame& frame : reference.frames) hide_the_code(frame, keeps_fields);
}

} // namespace

std::optional<views::ReportedEffect> player_of(const Mistake& mistake) {
    if (mistake.trial == nullptr) return std::nullopt;
    views::ReportedEffect page{
        .comparison = mistake.comparison,
        .headline = {{"NOT YET", "It " + mistake_line(mistake), mistake.frame}}};
    page.comparison.effect = page.comparison.traces.back().name;
    hide_the_code(page.comparison.traces.front(), mistake.trial->checks_fields);
    for (trace::Divergence& divergence : page.comparison.divergences) divergence.expected_at = {};
    return page;
}

} // namespace tracecmp::workshop
