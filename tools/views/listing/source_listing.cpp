#include <algorithm>

#include "tools/source/suspension_points.hpp"
#include "tools/views/garbage.hpp"
#include "tools/views/listing/listings.hpp"
#include "tools/views/listing/panes.hpp"

namespace tracecmp::views {
namespace {

constexpr std::size_t narrowest_source = 46;

std::vector<Mark> marks_of(const trace::Identity& variant) {
    std::vector<Mark> marks;
    int number = 0;
    for (const trace::SuspensionPoint& point :
         source::find_suspension_points(variant.source, variant.style)) {
        ++number;
        if (point.line != 0) marks.push_back({point.line, number});
        if (point.case_line != 0) marks.push_back({point.case_line, number, /*resumes=*/true});
    }
    return marks;
}

} // namespace

std::string source_listing(const std::vector<trace::Identity>& variants,
                           const std::vector<trace::Trace>& runs, const Terminal& terminal) {
    const std::size_t across = panes_across(variants.size(), narrowest_source, terminal);
    std::vector<Pane> panes;
    bool has_cases = false;
    for (const trace::Identity& variant : variants) {
        const std::vector<Mark> marks = marks_of(variant);
        has_cases = has_cases || std::ranges::any_of(marks, &Mark::resumes);
        const auto run = std::ranges::find(runs, variant.name, &trace::Trace::name);
        const LineNotes notes = run != runs.end() ? line_captions(*run) : LineNotes{};
        const std::string& path = variant.source.path;
        panes.push_back(
            {variant.name, path != variant.name ? path : "",
             code_rows(variant.source.text, variant.style, marks, line_numbers(variant.source.text),
                       pane_width(across, terminal), notes)});
    }
    std::string key = "[n]: the nth suspension point in the source.";
    if (has_cases) key += " [n]>: the case that resumes it.";
    return render_panes(panes, across, terminal) + '\n' + terminal.paragraph(key, Ink::faint);
}

} // namespace tracecmp::views
