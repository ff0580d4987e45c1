#include "tools/trace/comparison.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace tracecmp::trace {

bool Comparison::failed() const {
    return std::ranges::any_of(traces, &Trace::failed) || has_compared_nothing();
}

bool Comparison::has_compared_nothing() const {
    return traces.size() > 1 && equivalent() && output && output->lines == 0 &&
           output->without_exit_status;
}

std::vector<Unreached> Comparison::not_reached(bool with_statements) const {
    std::vector<Unreached> all;
    std::set<std::pair<std::string, int>> lines;
    for (const Trace& trace : traces) {
        if (trace.failed() || !trace.not_reached) continue;
        for (const Unreached& place : *trace.not_reached) {
            if ((place.is_suspension || with_statements) &&
                lines.emplace(place.path, place.line).second)
                all.push_back(place);
        }
    }
    return all;
}

std::vector<std::string> Comparison::names_with(Budget::Standing standing) const {
    std::vector<std::string> names;
    for (const Trace& trace : traces) {
        if (budget.standing_of(trace) == standing) names.push_back(trace.name);
    }
    return names;
}

int Comparison::frame_count() const {
    return std::ranges::max(traces | std::views::transform(&Trace::frame_count));
}

int Comparison::frames_compared() const {
    int count = frame_count();
    for (const Trace& trace : traces) {
        if (!trace.is_over()) count = std::min(count, trace.frame_count);
    }
    return count;
}

Aspects Comparison::left_out() const {
    Aspects all = criteria.ignored;
    for (const Trace& trace : traces) all = all | trace.unrecorded;
    return all;
}

bool Comparison::is_loosened() const {
    if (is_of_programs()) return false;
    return criteria.tolerance || criteria.ignored != Aspects{} ||
           left_out().has(Aspect::log_phases) ||
           compared_without(left_out()) != compared_without({}) ||
           (succeeded() && frames_compared() < frame_count());
}

} // namespace tracecmp::trace
