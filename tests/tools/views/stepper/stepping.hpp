// A stepper with no terminal: keys in, and the text of the screen out.
#pragma once

#include <initializer_list>
#include <string>

#include "tests/support/program.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"
#include "tools/views/stepper/panes.hpp"

namespace tracecmp::testing {

inline trace::Comparison run_for_stepper(std::string_view name, trace::Scenario scenario = {}) {
    const catalog::Effect& effect = catalog::find_effect(name);
    std::vector<subjects::Subject> subjects;
    for (const std::string& variant : catalog::default_variants())
        subjects.push_back(subjects::variant_subject(effect, variant));
    scenario.inspect = true;
    trace::Comparison comparison = subjects::compare(subjects, scenario);
    comparison.effect = effect.name;
    explain(effect, comparison);
    return comparison;
}

inline void press(views::stepper::Session& session, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) session.press(key);
}

inline std::string text_of(const views::Lines& lines) {
    std::string text;
    for (const views::Line& line : lines) text += line.text() + '\n';
    return text;
}

inline std::string words_of(const views::Lines& lines) { return words_in(text_of(lines)); }

} // namespace tracecmp::testing
