#include "tools/trace/difference.hpp"

#include <algorithm>
#include <cmath>
#include <concepts>

#include <fmt/format.h>

#include "tools/trace/components.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::trace {
namespace {

/// In one frame. A long list may differ in every item.
constexpr std::size_t most_differences = 12;

template <class Parts>
bool agree(const Parts& expected, const Parts& actual, std::optional<float> tolerance) {
    const auto within_tolerance = [&](float sign) {
        return std::ranges::equal(components(expected), components(actual), [&](float a, float b) {
            return same_float(a, sign * b) || (tolerance && std::abs(a - sign * b) <= *tolerance);
        });
    };
    // A quaternion and its negation are one rotation.
    const bool may_negate = tolerance && std::same_as<Parts, engine::Quaternion>;
    return within_tolerance(1.0f) || (may_negate && within_tolerance(-1.0f));
}

bool values_agree(const Value& expected, const Value& actual, std::optional<float> tolerance) {
    if (same_value(expected, actual)) return true;
    const auto near = [&](double a, double b) {
        return tolerance && std::abs(a - b) <= double{*tolerance};
    };
    const std::optional<double> a = as_number(expected);
    const std::optional<double> b = as_number(actual);
    // JSON does not tell 1 from 1.0.
    if (a && b) return near(*a, *b) || (expected.index() != actual.index() && *a == *b);
    const auto* list_a = std::get_if<std::vector<float>>(&expected);
    const auto* list_b = std::get_if<std::vector<float>>(&actual);
    return list_a != nullptr && list_b != nullptr && std::ranges::equal(*list_a, *list_b, near);
}

Value text_or_nothing(const std::optional<std::string>& text) {
    return text ? Value{*text} : Value{};
}

void compare_objects(std::string_view path, const ObjectState& expected, const ObjectState& actual,
                     const Criteria& criteria, std::vector<Difference>& found) {
    const Aspects left_out = criteria.ignored | expected.unrecorded | actual.unrecorded;
    const auto report = [&](Aspect aspect, const Value& a, const Value& b) {
        found.push_back({aspect, fmt::format("{}.{}", path, word_for(aspect)), a, b});
    };
    const auto compare = [&](Aspect aspect, const auto& a, const auto& b) {
        if (!left_out.has(aspect) && !agree(a, b, criteria.tolerance))
            report(aspect, as_list(a), as_list(b));
    };
    compare(Aspect::position, expected.transform.position, actual.transform.position);
    compare(Aspect::rotation, expected.transform.rotation, actual.transform.rotation);
    compare(Aspect::scale, expected.transform.scale, actual.transform.scale);
    compare(Aspect::color, expected.color, actual.color);
    if (!left_out.has(Aspect::text) && expected.text != actual.text)
        report(Aspect::text, expected.text, actual.text);
    if (!left_out.has(Aspect::parent) && expected.parent != actual.parent)
        report(Aspect::parent, text_or_nothing(expected.parent), text_or_nothing(actual.parent));
}

using Names = std::vector<std::string>;

void compare_made(const Scene& expected, const Scene& actual, const Names& names,
                  std::vector<Difference>& found) {
    const auto made_alone = [&](const Scene& one, const Scene& other) {
        const auto name = std::ranges::find_if(names, [&](const std::string& it) {
            return one.made.contains(it) && !other.made.contains(it);
        });
        return name != names.end() ? std::optional{*name} : std::nullopt;
    };
    const std::optional<std::string> missing = made_alone(expected, actual);
    const std::optional<std::string> surplus = made_alone(actual, expected);
    if (missing || surplus)
        found.push_back(
            {Aspect::made, "scene.made", text_or_nothing(missing), text_or_nothing(surplus)});
}

/// The message of a NullReferenceException ends with a full stop on .NET. On Mono that depends on
/// how the JIT has tested for null, which is nothing that the script does.
bool is_same_line(std::string_view a, std::string_view b) {
    constexpr std::string_view null_reference =
        "Object reference not set to an instance of an object.";
    const auto is_null_reference = [&](std::string_view line) {
        return line == null_reference ||
               line == null_reference.substr(0, null_reference.size() - 1);
    };
    return a == b || (is_null_reference(a) && is_null_reference(b));
}

void compare_logs(const Frame& expected, const Frame& actual, Aspects ignored,
                  std::vector<Difference>& found) {
    const bool compares_phases =
        !(ignored | expected.unrecorded | actual.unrecorded).has(Aspect::log_phases);
    const auto has_level = [&](const Frame& frame, const LogEntry& line) {
        return !ignored.has(Aspect::log_levels) &&
               (line.level != LogLevel::plain || !frame.unrecorded.has(Aspect::log_levels));
    };
    const auto report = [&](Aspect aspect, std::size_t index, std::string_view part, const Value& a,
                            const Value& b) {
        found.push_back({aspect, fmt::format("log[{}]{}", index, part), a, b});
    };
    const auto text_at = [](const Frame& frame, std::size_t index) {
        return index < frame.log.size() ? Value{frame.log[index].text} : Value{};
    };
    const auto word = [](auto value) { return std::string{word_for(value)}; };

    const std::size_t found_before = found.size();
    const std::size_t count = std::max(expected.log.size(), actual.log.size());
    for (std::size_t i = 0; i < count && found.size() == found_before; ++i) {
        if (i >= expected.log.size() || i >= actual.log.size() ||
            !is_same_line(expected.log[i].text, actual.log[i].text)) {
            report(Aspect::log, i, "", text_at(expected, i), text_at(actual, i));
            continue;
        }
        const LogEntry& a = expected.log[i];
        const LogEntry& b = actual.log[i];
        if (compares_phases && a.phase != b.phase)
            report(Aspect::log_phases, i, ".phase", word(a.phase), word(b.phase));
        else if (a.level != b.level && has_level(expected, a) && has_level(actual, b))
            report(Aspect::log_levels, i, ".level", word(a.level), word(b.level));
        else if (a.exception != b.exception && !a.exception.empty() && !b.exception.empty())
            report(Aspect::log, i, ".exception", a.exception, b.exception);
    }
}

/// Of the other objects, it looks only at those in `names`.
std::vector<Difference> compare_scenes(const Scene& expected, const Scene& actual,
                                       const Names& names, const Criteria& criteria) {
    const Aspects unrecorded = expected.unrecorded | actual.unrecorded;
    const auto compares = [&](Aspect aspect) {
        return !criteria.ignores(aspect) && !unrecorded.has(aspect);
    };
    // A trace records the parents of all its objects, or of none.
    Criteria for_objects = criteria;
    if (!compares(Aspect::parent)) for_objects.ignored.add(Aspect::parent);

    std::vector<Difference> found;
    compare_objects("scene", expected, actual, for_objects, found);
    if (compares(Aspect::made)) compare_made(expected, actual, names, found);
    if (compares(Aspect::objects)) {
        for (const std::string& name : names)
            compare_objects("scene.objects." + name, expected.object_named(name),
                            actual.object_named(name), for_objects, found);
    }
    if (compares(Aspect::time_scale) &&
        !values_agree(expected.time_scale, actual.time_scale, criteria.tolerance))
        found.push_back({Aspect::time_scale, "time_scale", expected.time_scale, actual.time_scale});
    return found;
}

std::vector<Difference> compare_frames(const Frame& expected, const Frame& actual,
                                       const Names& names, const Criteria& criteria) {
    std::vector<Difference> found = compare_scenes(expected.scene, actual.scene, names, criteria);
    const Aspects left_out = criteria.ignored | expected.unrecorded | actual.unrecorded;
    if (!left_out.has(Aspect::log)) compare_logs(expected, actual, criteria.ignored, found);
    if (!left_out.has(Aspect::lifetime) && expected.running != actual.running) {
        found.push_back({Aspect::lifetime, "running", expected.running, actual.running});
    }
    return found;
}

/// Only a path that this frame has set can have come to differ.
void compare_states(const State& expected, const State& actual, std::optional<float> tolerance,
                    std::vector<Difference>& found) {
    for (const Names* paths : {&expected.just_set(), &actual.just_set()}) {
        for (const std::string& path : *paths) {
            const Value* a = expected.find(path);
            const Value* b = actual.find(path);
            if (a == nullptr || b == nullptr) continue;
            const auto* one = std::get_if<Reference>(a);
            const auto* other = std::get_if<Reference>(b);
            const bool are_two_objects = one != nullptr && other != nullptr &&
                                         name_different_objects(*one, expected, *other, actual);
            if (!are_two_objects && values_agree(*a, *b, tolerance)) continue;
            if (!std::ranges::contains(found, "script." + path, &Difference::field))
                found.push_back({Aspect::fields, "script." + path, *a, *b});
            if (found.size() >= most_differences) return;
        }
    }
}

} // namespace

bool Criteria::ignores(Aspect aspect) const {
    const bool is_of_log = aspect == Aspect::log_phases || aspect == Aspect::log_levels;
    return ignored.has(aspect) || (is_of_log && ignored.has(Aspect::log)) ||
           (aspect == Aspect::made && ignored.has(Aspect::objects));
}

std::vector<Difference> differences(const Scene& expected, const Scene& actual,
                                    const Criteria& criteria) {
    return compare_scenes(expected, actual, actual.changed_since(expected), criteria);
}

std::vector<Difference> differences(const Frame& expected, const Frame& actual,
                                    const Criteria& criteria) {
    return compare_frames(expected, actual, actual.scene.changed_since(expected.scene), criteria);
}

void Observation::advance(const Frame* frame) {
    changed_.clear();
    state_.advance(frame);
    if (frame != nullptr) {
        changed_ = frame->scene.changed_since(now_ ? now_->scene : Scene{});
        now_ = Frame{.running = frame->running,
                     .scene = frame->scene,
                     .log = frame->log,
                     .unrecorded = frame->unrecorded};
        for (const Field& field : frame->script_at_start) fields_[field.name] = field.value;
        for (const Field& field : frame->script) fields_[field.name] = field.value;
    } else if (now_ && !now_->running && !now_->unrecorded.has(Aspect::lifetime)) {
        now_->log.clear();
    } else {
        now_.reset();
    }
}

std::vector<Difference> differences(const Observation& expected, const Observation& actual,
                                    const Criteria& criteria) {
    if (!expected.now_ || !actual.now_) return {};
    Names changed;
    std::ranges::set_union(expected.changed_, actual.changed_, std::back_inserter(changed));
    std::vector<Difference> found = compare_frames(*expected.now_, *actual.now_, changed, criteria);
    if (criteria.ignores(Aspect::fields)) return found;
    for (const auto& [name, value] : expected.fields_) {
        const auto other = actual.fields_.find(name);
        if (other != actual.fields_.end() &&
            !values_agree(value, other->second, criteria.tolerance))
            found.push_back({Aspect::fields, "script." + name, value, other->second});
    }
    compare_states(expected.state_, actual.state_, criteria.tolerance, found);
    return found;
}

std::vector<Aspect> compared_without(Aspects left_out) {
    using enum Aspect;
    std::vector aspects{position, rotation, scale, color, text, objects, log, lifetime};
    std::erase_if(aspects, [&](Aspect aspect) { return left_out.has(aspect); });
    return aspects;
}

} // namespace tracecmp::trace
