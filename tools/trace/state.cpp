#include "tools/trace/state.hpp"

#include <algorithm>

namespace tracecmp::trace {

void State::advance(const Frame* frame) {
    just_set_.clear();
    if (frame == nullptr) return;
    for (const auto* changes : {&frame->state_at_start, &frame->state}) {
        for (const auto& [path, value] : *changes) {
            if (!value) {
                values_.erase(path);
                continue;
            }
            values_[path] = *value;
            just_set_.push_back(path);
        }
    }
}

const Value* State::find(std::string_view path) const {
    const auto found = values_.find(path);
    return found != values_.end() ? &found->second : nullptr;
}

bool name_different_objects(const Reference& a, const State& of_a, const Reference& b,
                            const State& of_b) {
    const auto has = [](const State& state, const std::string& path) {
        return path.empty() || state.find(path) != nullptr;
    };
    return a.same_as != b.same_as && has(of_b, a.same_as) && has(of_a, b.same_as);
}

void StateCoverage::add(const Frame& frame) {
    for (const auto* changes : {&frame.state_at_start, &frame.state}) {
        for (const auto& [path, value] : *changes) {
            if (!value) continue;
            const auto [place, is_new] = places_.try_emplace(path);
            History& history = place->second;
            if (const auto* reference = std::get_if<Reference>(&*value)) {
                if (!reference->lambda.empty()) history.lambdas.insert(reference->lambda);
            } else if (changes == &frame.state && !std::holds_alternative<std::monostate>(*value)) {
                (is_new ? history.appeared : history.changed) = true;
            }
        }
    }
}

bool StateCoverage::is_captured(std::string_view path) const {
    for (std::size_t end = path.find("]."); end != std::string_view::npos;
         end = path.find("].", end + 1)) {
        const auto owner = places_.find(path.substr(0, end + 1));
        if (owner != places_.end() && !owner->second.lambdas.empty()) return true;
    }
    return false;
}

std::vector<std::string> StateCoverage::changes_missed_by(const StateCoverage& other) const {
    std::set<std::string_view> missed;
    for (const auto& [path, history] : places_) {
        if (!(history.appeared || history.changed) || other.places_.contains(path)) continue;
        if (is_captured(path)) continue;
        std::string_view outermost = path;
        bool other_has_its_owner = false;
        for (std::string_view owner = path; owner.find_last_of(".[") != std::string_view::npos;) {
            owner = owner.substr(0, owner.find_last_of(".["));
            other_has_its_owner = other.places_.contains(owner);
            if (other_has_its_owner) break;
            if (places_.contains(owner)) outermost = owner;
        }
        // A field that keeps the value that its object was made with is a setting.
        if (!history.changed && other_has_its_owner && outermost == path) continue;
        missed.insert(outermost);
    }
    return {missed.begin(), missed.end()};
}

std::vector<std::string> StateCoverage::lambdas_missed_by(const StateCoverage& other) const {
    std::vector<std::string> missed;
    for (const auto& [path, history] : places_) {
        const auto theirs = other.places_.find(path);
        if (theirs != other.places_.end() &&
            !std::ranges::includes(theirs->second.lambdas, history.lambdas))
            missed.push_back(path);
    }
    return missed;
}

} // namespace tracecmp::trace
