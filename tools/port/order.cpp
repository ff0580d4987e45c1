// The temporaries that keep C#'s order of evaluation. effects.hpp says when one is needed.
#include <ranges>

#include "tools/port/expression_printer.hpp"
#include "tools/port/library_effects.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::port {

void ExpressionPrinter::spill(const Expression& node, const std::string& name) {
    const Expression& value = unboxed(translation_.script, node);
    if (value.kind == Expression::Kind::formatted) {
        spill(value.operands.front(), name);
    } else if (!spilled_.contains(&value)) {
        const Code printed = print_unspilled(value);
        spilled_[&value] = temporary(name, value.type, printed);
    }
}

void ExpressionPrinter::spill_unless_plain(const Expression& node) {
    const bool is_call =
        node.kind == Expression::Kind::member && member_of(node).kind >= Member::Kind::method;
    if (is_call || effects_.of(node).changes_anything()) spill(node, "target");
}

void ExpressionPrinter::keep_order(const Nodes& nodes) {
    keep_order(mapped(nodes, [](const Expression* node) { return Step{node}; }),
               /*ends_in_null_check=*/false);
}

void ExpressionPrinter::keep_order(const Steps& steps, bool ends_in_null_check) {
    const std::vector<Effects> effects = mapped(steps, [&](const Step& step) {
        return step.kind == Step::Kind::check
                   ? Effects{.failure = failure_of(translation_.script, *step.node)}
                   : effects_.of(*step.node);
    });

    // From the right, so that each is held once against all that comes after it.
    const Effects null_check{.failure = Effects::Failure::null_reference};
    std::vector<bool> goes_first(steps.size());
    Effects later;
    for (std::size_t i = steps.size(); i-- > 0;) {
        goes_first[i] =
            steps[i].kind == Step::Kind::kept || summaries_.interfere(effects[i], later) ||
            (ends_in_null_check && i > 0 && summaries_.interfere(effects[i], null_check));
        later.add(effects[i]);
    }

    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Expression& node = *steps[i].node;
        if (!goes_first[i]) continue;
        if (steps[i].kind == Step::Kind::check) {
            do_first(call("check_exists", {print(node)}));
        } else if (i == 0 && translation_.is_held_by_ref(node.type)) {
            spill(node, "target");
        } else {
            spill(node, i > 0 && i + 1 == steps.size() ? "value" : "first");
        }
    }
}

void ExpressionPrinter::add_steps_to(const Expression& place, bool checks, Steps& steps) const {
    const Expression* whole = struct_around(translation_.script, place);
    if (whole != nullptr) add_steps_to(*whole, /*checks=*/true, steps);
    for (const Expression& input : place.operands | std::views::drop(whole != nullptr ? 1 : 0))
        steps.push_back({&input});
    if (checks && whole == nullptr) steps.push_back({&place, Step::Kind::check});
}

void ExpressionPrinter::keep_order_of_call(const Expression& node) {
    Steps steps;
    for (const Expression& operand : node.operands) {
        if (passing_of(node, operand) < Passing::by_readonly_reference) {
            steps.push_back({&operand});
            continue;
        }
        const std::size_t first = steps.size();
        add_steps_to(operand, /*checks=*/true, steps);
        // The call may drop the last reference to the object or the array that the place lies in.
        const Expression& outermost = *steps[first].node;
        if (steps[first].kind == Step::Kind::value && may_be_freed(outermost, node))
            steps[first].kind = Step::Kind::kept;
    }
    keep_order(steps, checks_null_early(node));
}

/// C# evaluates arguments as they are written, and a port in the order of the parameters.
void ExpressionPrinter::check_named_arguments(const Expression& call) {
    for (const auto [turn, first] : std::views::enumerate(call.order)) {
        for (const std::size_t later : call.order | std::views::drop(turn)) {
            if (later < first && summaries_.interfere(effects_.of(call.operands[first]),
                                                      effects_.of(call.operands[later])))
                translation_.refuse("named arguments that have effects, and are not in the order "
                                    "of the parameters");
        }
    }
}

void ExpressionPrinter::keep_order_of_assignment(const Expression& target,
                                                 const Expression& value) {
    Steps steps;
    add_steps_to(target, /*checks=*/false, steps);
    steps.push_back({&value});
    keep_order(steps, !is_lvalue(target) && checks_null_early(target));
}

/// On a null object, C++ throws before it evaluates the arguments, and C# after.
bool ExpressionPrinter::checks_null_early(const Expression& call) const {
    const Expression* object = object_of(call);
    return object != nullptr && translation_.is_held_by_ref(object->type) &&
           may_be_null(translation_.script, *object);
}

bool ExpressionPrinter::may_be_freed(const Expression& object, const Expression& call) {
    const Type::Kind kind = type_of(object).kind;
    if ((kind != Type::Kind::plain_class && kind != Type::Kind::array) ||
        spilled_.contains(&object))
        return false;
    if (object.kind == Expression::Kind::subject) return effects_.of(call).changes_anything();
    const bool is_stored = object.kind != Expression::Kind::member ||
                           member_of(object).name == "this[]" || member_of(object).is_field();
    return is_stored && effects_.of(call).disturbs(effects_.of(object));
}

} // namespace tracecmp::port
