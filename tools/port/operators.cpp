// Operators and conversions. Where C++ would do something else than C#, as in a division by zero,
// the operator becomes a call.
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "tools/lower/walk.hpp"
#include "tools/port/expression_printer.hpp"

namespace tracecmp::port {
namespace {

Precedence precedence_of(std::string_view symbol) {
    using enum Precedence;
    constexpr auto table = std::to_array<std::pair<std::string_view, Precedence>>({
        {" * / % ", product},
        {" + - ", sum},
        {" << >> ", shift},
        {" < <= > >= ", comparison},
        {" == != ", equality},
        {" & ", bit_and},
        {" ^ ", bit_xor},
        {" | ", bit_or},
        {" && ", logical_and},
    });
    for (const auto& [symbols, precedence] : table) {
        if (symbols.contains(' ' + std::string{symbol} + ' ')) return precedence;
    }
    return logical_or;
}

/// With the parentheses that C++ needs, and those that its compilers ask for, as in `a || (b &&
/// c)`.
Code infix(const Code& left, std::string_view symbol, const Code& right) {
    using enum Precedence;
    const Precedence own = precedence_of(symbol);
    Precedence loosest = own == logical_or ? bit_or : Precedence(std::to_underlying(own) - 1);
    if (own == shift || (own >= bit_and && own <= bit_or)) loosest = unary;
    if (own == equality) loosest = shift;

    const bool is_comparison = own == comparison || own == equality;
    const bool is_negation = left.text.starts_with('!');
    const bool chains = left.precedence == own && !is_comparison;
    const std::string first =
        chains ? left.text : left.as(is_comparison && is_negation ? primary : loosest);
    return {fmt::format("{} {} {}", first, symbol, right.as(loosest)), own};
}

Code cast_to(const std::string& type, const Code& value) {
    return call("static_cast<" + type + '>', {value});
}

Code either(const Code& test, const Code& when_true, const Code& when_false) {
    return {test.as(Precedence::logical_or) + " ? " + when_true.as(Precedence::logical_or) + " : " +
                when_false.text,
            Precedence::assignment};
}

bool is_literal(const Expression& node) {
    return node.kind == Expression::Kind::constant ||
           (node.kind == Expression::Kind::unary && is_literal(node.operands.front()));
}

} // namespace

Code ExpressionPrinter::unary(const Expression& node) {
    if (node.member && member_of(node).is_users) return users_call(node, *node.member, nullptr);
    if (node.text.empty() || type_of(node).kind == Type::Kind::enumeration)
        return refused("this operator on a " + type_of(node).name);
    if (node.constant == "-2147483648") return constant(node.type, *node.constant);
    const Code operand = print(node.operands.front());
    return {node.text + operand.as(node.text == "!" ? Precedence::unary : Precedence::primary),
            Precedence::unary};
}

Code ExpressionPrinter::binary(const Expression& node) {
    const Expression& left = node.operands[0];
    const Expression& right = node.operands[1];
    if (node.member && member_of(node).is_users) return users_call(node, *node.member, nullptr);
    const auto is_a_delegate = [&](const Expression& it) {
        return type_of(unboxed(translation_.script, it)).kind == Type::Kind::delegate &&
               !it.is_null();
    };
    if (node.text.empty() || (is_a_delegate(left) && is_a_delegate(right)))
        return refused("this operator on a " + type_of(left).name);
    if (type_of(node).is("string")) {
        Nodes parts;
        add_parts(node, parts);
        return concatenation(parts);
    }
    if (node.text == "&&" || node.text == "||") {
        const Code first = print(left);
        return infix(first, node.text, enclosed(right));
    }
    keep_order({&left, &right});
    if (node.text == "==" || node.text == "!=") return equality(node);

    // C++ has no arithmetic on a scoped enum, but it does compare them.
    const auto as_number = [&](const Expression& operand) {
        const Type& type = type_of(operand);
        const bool is_enum = type.kind == Type::Kind::enumeration && !type_of(node).is("bool");
        return is_enum ? cast_to("int", print(operand)) : print(operand);
    };
    const Code first = as_number(left);
    Code result = operation(node.text, first, as_number(right), left.type, right.constant);
    return type_of(node).kind == Type::Kind::enumeration
               ? cast_to(translation_.spelling(node.type), result)
               : result;
}

Code ExpressionPrinter::equality(const Expression& node) {
    const auto unwidened = [&](const Expression& operand) -> const Expression& {
        const bool is_reference = !type_of(operand).is_number() && !operand.member;
        return operand.kind == Expression::Kind::conversion && is_reference &&
                       !operand.is_explicit && !spilled_.contains(&operand)
                   ? operand.operands.front()
                   : operand;
    };
    const Expression& left = unwidened(node.operands[0]);
    const Expression& right = unwidened(node.operands[1]);

    // Unity's own operator takes a destroyed object to be null.
    if (node.member && translation_.type(member_of(node).owner).is("Object")) {
        const bool is_null_test = left.is_null() || right.is_null();
        const Code test = is_null_test ? call("is_alive", {print(left.is_null() ? right : left)})
                                       : call("is_same", {print(left), print(right)});
        return (node.text == "==") == is_null_test ? Code{"!" + test.text, Precedence::unary}
                                                   : test;
    }
    // C# compares two chars as ints.
    const auto is_char = [&](const Expression& operand) {
        return operand.kind == Expression::Kind::conversion && !spilled_.contains(&operand) &&
               type_of(operand.operands.front()).is("char");
    };
    if (is_char(left) && is_char(right))
        return infix(print(left.operands.front()), node.text, print(right.operands.front()));
    // Two pointers to char would be compared by their addresses.
    const bool needs_string = type_of(left).is("string") && (left.constant || !right.constant);
    const Code first = needs_string ? exact(left) : print(left);
    return infix(first, node.text, print(right));
}

Code ExpressionPrinter::operation(const std::string& symbol, const Code& left, const Code& right,
                                  TypeId type, const std::optional<std::string>& right_constant) {
    const Type& it = translation_.type(type);
    if (symbol == "%" && it.is_real()) return call("std::fmod", {left, right});
    if ((symbol == "/" || symbol == "%") && it.is_whole() &&
        (!right_constant || right_constant == "0" || right_constant == "-1"))
        return call(symbol == "/" ? "divide" : "remainder_of", {left, right});
    if (symbol == "<<" || symbol == ">>") {
        // C# takes only the low bits of the count.
        const int mask = it.name.ends_with("long") ? 63 : 31;
        const int count = right_constant ? std::stoi(*right_constant) : -1;
        if (count < 0 || count > mask)
            return infix(left, symbol, infix(right, "&", plain(std::to_string(mask))));
    }
    if (it.is("bool"))
        return symbol == "^" ? infix(left, "!=", right)
                             : cast_to("bool", infix(left, symbol, right));
    return infix(left, symbol, right);
}

Code ExpressionPrinter::conversion(const Expression& node) {
    const Expression& operand = node.operands.front();
    const Type& from = type_of(operand);
    const Type& to = type_of(node);
    if (node.constant && is_literal(operand) && from.kind != Type::Kind::enumeration)
        return constant(node.type, *node.constant);
    if (node.member && member_of(node).is_users) return users_call(node, *node.member, nullptr);
    if (operand.type == node.type || is_untranslatable(operand)) return print(operand);
    if (operand.kind == Expression::Kind::default_value)
        return plain(translation_.spelling(node.type) + "{}");
    if (to.is("NameOrId"))
        return from.is("int") ? call("name_of_id", {print(operand)}) : print(operand);
    if (to.is("bool") && from.is_unity_object()) return call("is_alive", {print(operand)});
    if (to.is("RectTransform") && from.is("Transform")) return call("as_rect", {print(operand)});

    // A reference converts to one to its base class by itself.
    const bool is_upcast =
        !node.is_explicit && !node.member &&
        (operand.is_null() || translation_.is_instruction(node.type) ||
         (translation_.is_held_by_ref(operand.type) && translation_.is_held_by_ref(node.type)));
    if (!is_upcast) return converted(unparenthesized(operand), operand.type, node.type);
    Code printed = print(operand);
    printed.has_other_type = true;
    return printed;
}

Code ExpressionPrinter::converted(const Code& code, TypeId from, TypeId to) {
    if (from == to) return code;
    const Type& source = translation_.type(from);
    const Type& target = translation_.type(to);
    const auto is_countable = [](const Type& type) {
        return type.is_number() || (type.kind == Type::Kind::enumeration && !type.is("KeyCode"));
    };
    const auto is_maths = [](const Type& type) {
        return type.is("Vector2") || type.is("Vector3") || type.is("Color") || type.is("Color32");
    };
    if (is_maths(source) && is_maths(target)) return braced(target.name, {code});
    if (!is_countable(source) || !is_countable(target))
        return refused(fmt::format("a conversion from {} to {}", source.name, target.name));

    // In C++, a cast of a float that does not fit is undefined.
    const bool goes_through_int = source.is_real() && !target.is_real() &&
                                  !target.name.ends_with("long") && !target.is("uint");
    if (!goes_through_int) return cast_to(translation_.spelling(to), code);
    const Code whole = call("mathf::to_int", {code});
    return target.is("int") ? whole : cast_to(translation_.spelling(to), whole);
}

Code ExpressionPrinter::conditional(const Expression& node) {
    const Code test = print(node.operands[0]);
    const Code when_true = branch(node.operands[1]);
    return either(test, when_true, branch(node.operands[2]));
}

//     selector == 1 ? a : selector == 2 ? b : c
Code ExpressionPrinter::choice(const Expression& node) {
    const Expression& selector = node.operands.front();
    const auto arms = node.operands | std::views::drop(1);
    for (const Expression& arm : arms) {
        const Expression& pattern = arm.operands.front();
        const bool is_plain = &arm == &arms.back() ? pattern.kind == Expression::Kind::discard
                                                   : pattern.constant.has_value();
        if (is_plain && !has_guard(arm) && pattern.constant != "NaN") continue;
        translation_.place.line = arm.line;
        return refused(pattern.constant == "NaN"
                           ? "NaN as a pattern"
                           : "a switch expression that has patterns, or no `_` at its end");
    }
    spill_unless_plain(selector);
    Code rest = branch(arms.back().operands.back());
    for (const Expression& arm : arms | std::views::reverse | std::views::drop(1))
        rest = either(matches(selector, arm.operands.front()), branch(arm.operands.back()), rest);
    return rest;
}

Code ExpressionPrinter::matches(const Expression& value, const Expression& constant) {
    return infix(exact(value), "==", print(constant));
}

Code ExpressionPrinter::coalesce(const Expression& node) {
    const Expression& first = node.operands[0];
    if (first.kind == Expression::Kind::if_not_null && type_of(first).is("Nullable"))
        return if_not_null(first, &node.operands[1]);
    const Code test = test_subject(first);
    subjects_.pop_back();
    const Code present = first.type == node.type ? exact(first) : as_new(node.type, print(first));
    return either(test, present, branch(node.operands[1]));
}

Code ExpressionPrinter::test_subject(const Expression& subject, const Expression* rest) {
    if (type_of(subject).is("Nullable")) translation_.spelling(subject.type); // That refuses it.
    spill_unless_plain(subject);
    // In `done?.Invoke(Next())`, Next may assign to `done`.
    for (const Expression* operand : rest != nullptr ? operands_of(*rest) : Nodes{}) {
        if (effects_.of(*operand).disturbs(effects_.of(subject))) spill(subject, "target");
    }
    subjects_.push_back(exact(subject));
    return infix(subjects_.back(), "!=", plain("nullptr"));
}

/// `a?.b` is null if a is. With `otherwise`, it is the `a?.b ?? c` of a value that cannot be null.
Code ExpressionPrinter::if_not_null(const Expression& node, const Expression* otherwise) {
    const Code test = test_subject(node.operands[0], &node.operands[1]);
    const Code present = branch(node.operands[1]);
    subjects_.pop_back();
    if (otherwise == nullptr)
        return either(test, present, plain(translation_.spelling(node.type) + "{}"));
    return either(test, converted(present, node.operands[1].type, otherwise->type),
                  branch(*otherwise));
}

} // namespace tracecmp::port
