// Strings that are put together: with +, with $"…" or with string.Format. All three become one
// call of String::concat, and a format is read now, so that one which is not supported is refused.
#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "coroutines/unity/text/number_format.hpp"
#include "tools/port/expression_printer.hpp"
#include "tools/port/literals.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::port {
namespace {

/// `{index,width:format}`
struct Hole {
    std::size_t index = 0;
    int width = 0;
    std::string format;
};

/// `inside` is what stands between the braces.
std::optional<Hole> read_hole(std::string_view inside) {
    Hole hole;
    const std::size_t colon = std::min(inside.find(':'), inside.size());
    if (colon < inside.size()) hole.format = inside.substr(colon + 1);
    const char* end = inside.begin() + colon;
    auto result = std::from_chars(inside.begin(), end, hole.index);
    if (result.ec == std::errc{} && result.ptr != end && *result.ptr == ',')
        result = std::from_chars(result.ptr + 1, end, hole.width);
    return result.ec == std::errc{} && result.ptr == end ? std::optional{hole} : std::nullopt;
}

bool is_maths_struct(const Type& type) {
    return type.is("Vector2") || type.is("Vector3") || type.is("Quaternion") || type.is("Color") ||
           type.is("Color32");
}

} // namespace

Code ExpressionPrinter::text_part(const Expression& node) {
    const Expression& value = unboxed(translation_.script, node);
    const Type& type = type_of(value);
    if (const Member* method = translation_.script.to_string_of(value.type)) {
        if (!translation_.is_held_by_ref(value.type))
            return call(
                as_new(value.type, print(value)).text + '.' + translation_.name_of(method->id), {});
        const Code test = test_subject(value);
        const std::string object = subjects_.back().as(Precedence::primary);
        subjects_.pop_back();
        return {fmt::format("{} ? {}->{}() : String{{}}", test.text, object,
                            translation_.name_of(method->id)),
                Precedence::assignment};
    }
    const bool has_text = value.is_null() || is_untranslatable(value) || type.is_number() ||
                          type.is("bool") || type.is("string") ||
                          type.kind == Type::Kind::enumeration || is_maths_struct(type) ||
                          type.is_unity_object();
    return has_text ? unparenthesized(value) : refused("a " + type.name + " as text");
}

Code ExpressionPrinter::formatted_part(const Expression& value, const std::string& format,
                                       int width) {
    const Type& type = type_of(unboxed(translation_.script, value));
    const bool takes_format = type.is_number() || is_maths_struct(type);
    if (!format.empty() && (takes_format ? !unity::is_supported_format(format, type.is_whole())
                                         : type.kind == Type::Kind::enumeration))
        return refused("the format " + string_literal(format));
    std::vector arguments{text_part(value), plain(string_literal(format))};
    if (width != 0) arguments.push_back(plain(std::to_string(width)));
    return format.empty() && width == 0 ? arguments.front() : call("formatted", arguments);
}

Code ExpressionPrinter::concatenation(const Nodes& parts) {
    check_texts(parts);
    keep_order(parts);
    return call("String::concat", mapped(parts, [&](const Expression* part) {
                    return part->kind == Expression::Kind::formatted ? print(*part)
                                                                     : text_part(*part);
                }));
}

/// Whether a part becomes text before or after the next is evaluated depends on the compiler.
void ExpressionPrinter::check_texts(const Nodes& parts) {
    const auto making_text = [&](const Expression* part) {
        return summaries_.of_making_text(unboxed(translation_.script, *part).type);
    };
    for (const Expression* part : parts) {
        const Type& type = type_of(unboxed(translation_.script, *part));
        if (!type.is_users) continue;
        const Effects own = making_text(part);
        for (bool is_later = false; const Expression* other : parts) {
            is_later |= other == part;
            Effects others = effects_.of(*other);
            others.add(making_text(other));
            const bool may_differ = own.disturbs(others) || (is_later && others.disturbs(own));
            if (other != part && may_differ) {
                translation_.refuse(fmt::format(
                    "a text in which it matters when the ToString of {} is called", type.name));
            }
        }
    }
}

void ExpressionPrinter::add_parts(const Expression& node, Nodes& parts) const {
    const bool is_sum = node.kind == Expression::Kind::binary && type_of(node).is("string") &&
                        !(node.member && member_of(node).is_users);
    if (!is_sum) parts.push_back(&node);
    for (std::size_t i = 0; is_sum && i < node.operands.size(); ++i)
        add_parts(node.operands[i], parts);
}

Code ExpressionPrinter::composite_format(const Expression& node) {
    const std::string& name = member_of(node).name;
    const Expression& pattern = node.operands.front();
    Nodes values = operands_of(node);
    values.erase(values.begin());
    if (values.size() == 1 && values.front()->kind == Expression::Kind::array)
        values = operands_of(*values.front());
    if (!pattern.constant || !type_of(pattern).is("string"))
        return refused(name + " with a format that is not a constant");
    // The holes may name the values in any order, twice, or not at all.
    check_texts(values);
    keep_order(values);
    for (const Expression* value : values) {
        if (effects_.of(*value).changes_anything()) spill(*value);
    }

    const std::string format = bytes_of(*pattern.constant);
    std::vector<Code> parts;
    std::string literal;
    const auto end_literal = [&] {
        if (!literal.empty()) parts.push_back(plain(string_literal(std::exchange(literal, {}))));
    };
    for (std::string_view rest = format; !rest.empty();) {
        const bool is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
        if (is_doubled || (rest[0] != '{' && rest[0] != '}')) {
            literal += rest[0];
            rest.remove_prefix(is_doubled ? 2 : 1);
            continue;
        }
        const std::size_t close = rest.find('}', 1);
        const auto hole = rest[0] == '{' && close != std::string_view::npos
                              ? read_hole(rest.substr(1, close - 1))
                              : std::nullopt;
        if (!hole || hole->index >= values.size())
            return refused("the format " + string_literal(format));
        end_literal();
        parts.push_back(formatted_part(*values[hole->index], hole->format, hole->width));
        rest.remove_prefix(close + 1);
    }
    end_literal();
    return parts.empty() ? exact(pattern) : call("String::concat", parts);
}

/// A culture may follow the format. The stand-in's is the invariant one anyway.
Code ExpressionPrinter::to_string(const Expression& node) {
    const Nodes operands = operands_of(node);
    const bool has_format = operands.size() > 1 && type_of(*operands[1]).is("string");
    if (has_format && !operands[1]->constant)
        return refused("ToString with a format that is not a constant");
    for (const Expression* culture : operands | std::views::drop(has_format ? 2 : 1)) {
        const Expression& named = culture->operands.empty() ? *culture : culture->operands.front();
        if (!culture->is_implied && !(named.member && member_of(named).name == "InvariantCulture"))
            return refused("ToString with a culture");
    }
    const std::string format =
        has_format && !operands[1]->is_null() ? bytes_of(*operands[1]->constant) : "";
    if (format.empty()) return call("String::of", {text_part(*operands[0])});
    if (!unity::is_supported_format(format, type_of(*operands[0]).is_whole()))
        return refused("the format " + string_literal(format));
    return call("String::of", {text_part(*operands[0]), plain(string_literal(format))});
}

std::optional<Code> ExpressionPrinter::text_method(const Expression& node) {
    const Member& method = member_of(node);
    const Type& owner = translation_.type(method.owner);
    if (method.name == "ToString" && !method.is_static) return to_string(node);
    if (owner.is("string") && method.name == "Format") return composite_format(node);
    if (owner.is("string") && method.name == "Concat" && node.operands.size() > 1)
        return concatenation(operands_of(node));
    if (!owner.is("Debug")) return std::nullopt;
    if (method.name == "LogFormat") return call("Debug::log", {composite_format(node)});
    if (method.name == "LogWarningFormat")
        return call("Debug::log_warning", {composite_format(node)});
    if (method.name == "LogErrorFormat") return call("Debug::log_error", {composite_format(node)});
    return std::nullopt;
}

} // namespace tracecmp::port
