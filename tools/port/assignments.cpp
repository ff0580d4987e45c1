// Assignments. C# finds the place first, and then evaluates the right side. C++ does it the other
// way round. And C++ has no properties, so an assignment to one is a call.
#include "tools/lower/walk.hpp"
#include "tools/port/expression_printer.hpp"

namespace tracecmp::port {

Code ExpressionPrinter::assignment(const Expression& node, bool is_value_used) {
    const Expression& target = node.operands[0];
    const Expression& value = node.operands[1];
    // This is what is left of a yield. A coroutine's Current is an object, and a sequence's is not.
    if (target.kind == Expression::Kind::variable &&
        scope_.method.variables[target.id].field == lower::Name{lower::Name::Kind::current})
        return store(target, root(value, type_of(target).is("object") ? Role::yielded : Role::value,
                                  nullptr));
    keep_order_of_assignment(target, value);
    // `i = ++i` is well defined, but compilers warn of it.
    if (any_node(value, std::mem_fn(&Expression::assigns)) &&
        effects_.of(value).disturbs(effects_.of(target)))
        spill(value);
    if (!is_value_used) return store(target, print(value));
    if (is_lvalue(target)) return {store(target, print(value)).as(Precedence::primary)};

    spill(value);
    do_first(store(target, print(value)));
    return print(value);
}

Code ExpressionPrinter::compound(const Expression& node, Role role) {
    const bool is_value_used = role == Role::value;
    const Expression& target = node.operands.front();
    const bool must_read_first =
        node.kind == Expression::Kind::compound &&
        summaries_.interfere(effects_.of(target), effects_.of(node.operands[1]));

    if (is_lvalue(target) && has_own_operator(node) && !must_read_first)
        return in_place(node, is_value_used);

    // The place is printed twice: to read it, and to write it.
    Steps steps;
    add_steps_to(target, /*checks=*/false, steps);
    for (Step& step : steps) {
        if (step.kind == Step::Kind::check) continue;
        const Effects& effects = effects_.of(*step.node);
        const bool is_at_risk = effects_.of(target).disturbs(effects) ||
                                effects_.of(node.operands.back()).disturbs(effects);
        if (is_at_risk || effects.changes_anything()) step.kind = Step::Kind::kept;
    }
    keep_order(steps, /*ends_in_null_check=*/false);
    if (must_read_first && takes_target_by_reference(node))
        do_first(call("check_exists", {print(target)}));
    else if (must_read_first || (is_value_used && node.kind == Expression::Kind::postfix))
        spill(target, "old");

    if (node.text == "??") return assign_if_null(node, role);
    if (!is_value_used) return store(target, updated(node));
    const Code result = temporary("value", target.type, updated(node));
    do_first(store(target, result));
    return node.kind == Expression::Kind::postfix ? print(target) : result;
}

/// An operator with an `in` parameter gets the variable itself, and so sees what the right side has
/// done to it.
bool ExpressionPrinter::takes_target_by_reference(const Expression& node) const {
    return node.member && member_of(node).is_users && member_of(node).parameters.front().is_in &&
           node.operands.front().storage != Expression::Storage::none;
}

/// `a ??= b`. Its value is kept in a temporary, because a getter must not be called again.
Code ExpressionPrinter::assign_if_null(const Expression& node, Role role) {
    const Expression& target = node.operands.front();
    const bool is_value_used = role == Role::value;
    Code old = is_value_used ? temporary("value", target.type, print(target), /*is_const=*/false)
                             : print(target);
    const auto write = [&] {
        const Code value = print(node.operands[1]);
        return store(target, is_value_used ? Code{old.text + " = " + value.text} : value);
    };
    Code whole = only_if({old.as(Precedence::unary) + " == nullptr"}, enclosed(write, false),
                         /*may_be_statement=*/role != Role::step);
    if (!is_value_used) return whole;
    do_first(whole);
    return old;
}

/// With C++'s own operator: `i++`, `sum += step`.
Code ExpressionPrinter::in_place(const Expression& node, bool is_value_used) {
    const Expression& target = node.operands.front();
    const std::string step = node.text + node.text;
    if (node.kind == Expression::Kind::postfix)
        return {print(target).as(Precedence::primary) + step};
    if (node.kind == Expression::Kind::prefix)
        return {step + print(target).as(Precedence::primary), Precedence::unary};
    const std::string place = print(target).as(Precedence::unary);
    const Expression& value = node.operands[1];
    const Code whole{place + " " + node.text + "= " +
                         (type_of(target).is("string") ? text_part(value) : print(value)).text,
                     Precedence::assignment};
    return is_value_used ? Code{whole.as(Precedence::primary)} : whole;
}

/// The new value of a compound assignment's target.
Code ExpressionPrinter::updated(const Expression& node) {
    const Expression& target = node.operands.front();
    const Type& type = type_of(target);
    if (node.kind != Expression::Kind::compound) {
        const bool is_narrow =
            type.kind == Type::Kind::enumeration || constant(target.type, "1").has_other_type;
        const Code old = is_narrow ? call("static_cast<int>", {print(target)}) : print(target);
        const Code next = operation(
            node.text, old, is_narrow ? plain("1") : constant(target.type, "1"), target.type, "1");
        return is_narrow ? call("static_cast<" + translation_.spelling(target.type) + '>', {next})
                         : next;
    }

    const Expression& value = node.operands[1];
    if (type.is("string")) {
        Nodes parts{&target};
        add_parts(value, parts);
        return concatenation(parts);
    }
    if (type.kind == Type::Kind::delegate) {
        const Code all = temporary("all", target.type, print(target), /*is_const=*/false);
        do_first({all.text + " " + node.text + "= " + print(value).text});
        return all;
    }
    if (node.member && member_of(node).is_users)
        return call(translation_.qualified_name(*node.member), {print(target), print(value)});
    if (node.text.empty() || type.kind == Type::Kind::enumeration)
        return refused("this operator on a " + type.name);

    // C# widens the target for the operator, and narrows the result again: a byte adds as an int.
    const bool is_shift = node.text == "<<" || node.text == ">>";
    TypeId wide = is_shift && !constant(target.type, "1").has_other_type ? target.type : value.type;
    if (node.member) wide = member_of(node).parameters.front().type;
    const Code old = converted(print(target), target.type, wide);
    const Code result = operation(node.text, old, print(value), wide, value.constant);
    return converted(result, node.member ? member_of(node).type : wide, target.type);
}

Code ExpressionPrinter::store(const Expression& target, const Code& value) {
    if (is_lvalue(target)) {
        return {print_unspilled(target).as(Precedence::unary) + " = " + value.text,
                Precedence::assignment};
    }
    if (target.kind != Expression::Kind::member) return refused(target);
    const Member& property = member_of(target);
    if (!property.is_users) return library_member(target, &value);
    return property.setter ? users_call(target, *property.setter, &value)
                           : refused("the event " + property.name + ", which has accessors");
}

bool ExpressionPrinter::is_lvalue(const Expression& target) const {
    if (target.kind != Expression::Kind::member) return !is_untranslatable(target);
    const Member& member = member_of(target);
    if (member.is_users) return member.is_field();
    if (member_spelling(translation_.script, member, Access::assign, translation_.is_machine()))
        return false;
    const auto pattern =
        member_spelling(translation_.script, member, Access::use, translation_.is_machine());
    return pattern && !pattern->ends_with(')') && !pattern->ends_with('}');
}

/// Whether C++'s own `+=`, or its `++`, does just what C#'s does.
bool ExpressionPrinter::has_own_operator(const Expression& node) const {
    const Expression& target = node.operands.front();
    const Type& type = type_of(target);
    if (node.kind != Expression::Kind::compound) return type.is_number();
    const Expression& value = node.operands[1];
    if (node.text == "??" || (node.member && member_of(node).is_users)) return false;
    if (type.is("string") || type.kind == Type::Kind::delegate) return true;
    if (node.member) return member_of(node).parameters.front().type == target.type;
    if (value.type != target.type || type.is("bool") || !type.is_number()) return false;
    if (node.text == "/" || node.text == "%") {
        return type.is_real() ? node.text == "/"
                              : value.constant && value.constant != "0" && value.constant != "-1";
    }
    return node.text != "<<" && node.text != ">>";
}

} // namespace tracecmp::port
