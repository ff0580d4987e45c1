#include "tools/trace/value.hpp"

#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "tools/support/text.hpp"

namespace tracecmp::trace {
namespace {

struct AsText {
    std::string operator()(std::monostate /*null*/) const { return "null"; }
    std::string operator()(bool truth) const { return truth ? "true" : "false"; }
    std::string operator()(std::int64_t number) const { return fmt::to_string(number); }
    std::string operator()(float number) const { return exact_text(number); }
    std::string operator()(double number) const { return fmt::to_string(number); }
    std::string operator()(const std::string& text) const { return '"' + text + '"'; }
    std::string operator()(const Reference& reference) const {
        return reference.same_as.empty() ? reference.type
                                         : "the same object as " + reference.same_as;
    }
    std::string operator()(const Remark& remark) const { return remark.text; }
    std::string operator()(const std::vector<float>& list) const {
        return '(' + joined(mapped(list, exact_text), ",") + ')';
    }
};

/// Whether `other` is what `number` may have become on its way through JSON.
bool is_float(const Value& other, float number) {
    if (const auto wide = as_number(other)) return same_float(static_cast<float>(*wide), number);
    const auto* word = std::get_if<std::string>(&other);
    return word != nullptr && !std::isfinite(number) && *word == exact_text(number);
}

} // namespace

std::optional<double> as_number(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    if (const auto* real = std::get_if<double>(&value)) return *real;
    if (const auto* real = std::get_if<float>(&value)) return *real;
    return std::nullopt;
}

bool same_float(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) ||
           (std::isnan(a) && std::isnan(b));
}

bool same_value(const Value& a, const Value& b) {
    if (const auto* number = std::get_if<float>(&a)) return is_float(b, *number);
    if (const auto* number = std::get_if<float>(&b)) return is_float(a, *number);
    // A float that has come through JSON is a double, or a whole number if it was written as one.
    if (a.index() != b.index() && !(as_number(a) && as_number(b))) return false;
    const auto* one = std::get_if<Reference>(&a);
    const auto* other = std::get_if<Reference>(&b);
    if (one == nullptr || other == nullptr) return to_text(a) == to_text(b);
    return one->type == other->type || one->type == Reference::any_type ||
           other->type == Reference::any_type;
}

std::string exact_text(float number) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
    return fmt::to_string(number);
}

std::string to_text(const Value& value) { return std::visit(AsText{}, value); }

} // namespace tracecmp::trace
