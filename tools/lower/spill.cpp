#include "tools/lower/spill.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <ranges>
#include <span>
#include <utility>

#include "tools/lower/flatten.hpp"
#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

using ExpressionKind = Expression::Kind;

bool has_choice(const Expression& expression) {
    return any_node(expression,
                    [](const Expression& it) { return it.kind == ExpressionKind::choice; });
}

bool is_pattern_test(const Expression& node) {
    return node.kind == ExpressionKind::pattern_test || node.kind == ExpressionKind::null_test;
}

/// `&&`, `||`, `?:` and `??`, which may leave out all operands but the first.
bool may_skip_operands(const Expression& node) {
    using enum Expression::Kind;
    return node.is(binary, "&&") || node.is(binary, "||") || node.kind == conditional ||
           node.kind == coalesce;
}

/// Takes the switch expressions out of one statement.
class Spiller {
public:
    Spiller(Method& method, Spill which, int line) : method_{method}, which_{which}, line_{line} {}

    /// The temporaries, the statements that come first, and then what is left of the statement.
    Block block_for(Statement statement) && {
        add_apart(std::move(statement));
        std::ranges::copy(last_variables_, std::back_inserter(block_.variables));
        return std::move(block_);
    }

private:
    void add_apart(Statement statement) {
        each_expression(statement, [&](Expression& it) { take_apart(it); });
        block_.statements.push_back(std::move(statement));
    }

    /// Afterwards `node` has no switch expression in it.
    void take_apart(Expression& node) {
        const auto last = std::ranges::find_last_if(node.operands, has_choice).begin();
        if (node.kind == ExpressionKind::choice) {
            node = result_of_choice(std::move(node));
        } else if (last == node.operands.end()) {
            return;
        } else if (node.kind == ExpressionKind::deconstruction && last == node.operands.begin()) {
            spill_items(node.operands.front());
        } else if (is_pattern_test(node) && which_ == Spill::for_debugger) {
            spill_subject(node);
        } else if (last != node.operands.begin() && may_skip_operands(node)) {
            node = result_of_branches(std::move(node));
        } else {
            const std::span earlier{node.operands.begin(), last};
            if (which_ != Spill::everything) check_order_is_known(node, earlier);
            for (Expression& operand : earlier) spill_operand(operand, node);
            if (node.kind == ExpressionKind::compound && !earlier.empty()) {
                spill_old_value(node);
                take_apart(node.operands.back());
            } else {
                take_apart(*last);
            }
        }
    }

    /// Roslyn has rewritten these before it spills, each in a way of its own.
    void check_order_is_known(const Expression& node, std::span<Expression> earlier) const {
        const bool keeps_nothing = std::ranges::all_of(
            earlier, [](const Expression& it) { return it.constant.has_value(); });
        if (keeps_nothing) return;
        using enum Expression::Kind;
        const bool changes_a_member = node.kind == compound &&
                                      earlier.front().storage == Expression::Storage::none &&
                                      !is_own_member(earlier.front());
        if (changes_a_member || node.is(compound, "??") ||
            (!node.order.empty() && !node.defers_variables()) || node.kind == initialized ||
            node.kind == interpolation || node.kind == if_not_null || node.kind == deconstruction ||
            node.kind == other)
            throw NotLowered{line_, "a switch expression in the middle of " + describe(node)};
    }

    static std::string describe(const Expression& node) {
        switch (node.kind) {
        case ExpressionKind::initialized: return "an initializer";
        case ExpressionKind::interpolation: return "an interpolated string";
        case ExpressionKind::if_not_null: return "a `?.`";
        case ExpressionKind::compound: return "a compound assignment";
        default: return "a larger expression";
        }
    }

    void spill_operand(Expression& operand, const Expression& node) {
        const bool is_object = node.has_object && &operand == node.operands.data();
        if (node.defers_variables() && is_variable(operand)) return;
        if (operand.access != Expression::Access::read || (is_object && is_struct_place(operand))) {
            spill_way_to(operand);
        } else if (node.kind == ExpressionKind::binary && is_text(node)) {
            spill_parts_of_text(operand, node.type);
        } else {
            spill(operand);
        }
    }

    /// To Roslyn, `subject is pattern` is a switch with no guard.
    void spill_subject(Expression& test) {
        Statements kept = keep_selector(test.operands.front(), {});
        add_tested_values(test.types, block_, method_, line_);
        for (Statement& statement : kept) add_apart(std::move(statement));
    }

    /// Roslyn evaluates the right of a deconstruction into temporaries, before it assigns any.
    /// They are numbered after all the others.
    void spill_items(Expression& source) {
        if (without_conversions(source).kind == ExpressionKind::tuple) {
            for (Expression& item : source.operands) spill_items(item);
        } else if (!source.constant) {
            take_apart(source);
            const VariableId spilled = method_.add_temporary(
                "spilled", method_.types.at(source.type), "a spilled operand", line_);
            last_variables_.push_back(spilled);
            add(Declare{spilled, std::exchange(source, method_.value_of(spilled))});
        }
    }

    /// A place must stay a place, so only the values that lead to it are spilled.
    void spill_way_to(Expression& place) {
        for (Expression& input : place.operands) {
            if (&input == place.operands.data() && is_struct_place(input)) {
                spill_way_to(input);
            } else {
                spill(input);
            }
        }
    }

    /// `a + b + c` becomes one call of Concat, whose arguments are the parts as strings.
    void spill_parts_of_text(Expression& sum, TypeId text) {
        if (sum.kind == ExpressionKind::binary && sum.type == text) {
            for (Expression& part : sum.operands) spill_parts_of_text(part, text);
            return;
        }
        if (sum.type != text && !sum.constant) sum = well_known(WellKnown::to_text, {sum}, text);
        spill(sum);
    }

    // a += b
    //
    //     T spilled = a;
    //     a = spilled + b;
    void spill_old_value(Expression& node) {
        // Roslyn keeps the address of an array's item, which no field can hold.
        for (const Expression& input : node.operands.front().operands) {
            if (node.operands.front().kind == ExpressionKind::element && is_spilled(input))
                method_.variables[input.id].kind = Variable::Kind::scratch;
        }
        // C# adds two bytes as ints, and narrows the sum again.
        constexpr auto narrow = std::to_array<std::string_view>(
            {"System.Byte", "System.SByte", "System.Int16", "System.UInt16", "System.Char"});
        const bool is_narrow = std::ranges::contains(narrow, method_.types.at(node.type).identity);
        Expression old = node.operands.front();
        old.access = Expression::Access::read;
        if (is_narrow) old = cast(std::move(old), int_type);
        spill(old);
        Expression sum{ExpressionKind::binary, old.type, {old, node.operands.back()}};
        sum.text = node.text;
        sum.member = node.member;
        if (is_narrow) sum = cast(std::move(sum), node.type);
        node = assignment(node.operands.front(), std::move(sum));
    }

    void spill(Expression& operand) {
        take_apart(operand);
        if (operand.constant || operand.kind == ExpressionKind::self || is_spilled(operand) ||
            (operand.is_implied && operand.operands.empty()))
            return;
        const VariableId spilled = add_temporary("spilled", operand.type, "a spilled operand");
        add(Declare{spilled, std::exchange(operand, method_.value_of(spilled))});
    }

    // a && b                                   c ? a : b
    //
    //     bool spilled = a;                        if (c) result = a;
    //     bool result = spilled;                   else result = b;
    //     if (result) result = b;
    Expression result_of_branches(Expression node) {
        Expression& first = node.operands.front();
        if (node.kind == ExpressionKind::conditional) {
            take_apart(first);
        } else {
            spill(first);
        }
        const VariableId result = add_temporary("result", node.type, "the value of a branch");
        Expression value = method_.value_of(result);
        If test{value, assigning(result, std::move(node.operands[1]))};
        if (node.kind == ExpressionKind::conditional) {
            add(Declare{result});
            test.condition = std::move(first);
            test.otherwise = assigning(result, std::move(node.operands[2]));
        } else {
            add(Declare{result, std::move(first)});
            if (node.kind == ExpressionKind::coalesce)
                test.condition = {ExpressionKind::null_test, bool_type, {value}, 0, "=="};
            if (node.text == "||") test.condition = negated(value);
        }
        add(std::move(test));
        return value;
    }

    // selector switch { pattern when guard => a, _ => b }
    //
    //     if (selector is pattern && guard) result = a;
    //     else result = b;
    Expression result_of_choice(Expression choice) {
        if (which_ == Spill::for_closures && method_.types.at(choice.type).name.empty())
            throw NotLowered{line_, "a switch expression of an anonymous type"};
        Expression& selector = choice.operands.front();
        const std::span arms = std::span{choice.operands}.subspan(1);
        for (const Expression& arm : arms) add_variables_of(arm);
        method_.rename_case_variables(block_);
        // A switch expression in the selector has a block of its own.
        for (Statement& kept : keep_selector(selector, arms))
            add(Spiller{method_, which_, line_}.block_for(std::move(kept)));
        if (which_ == Spill::for_debugger) add_tested_values(choice.types, block_, method_, line_);

        const VariableId result = add_temporary("result", choice.type, "", Variable::Kind::scratch);
        add(Declare{result});
        Block rest =
            block_of(Exit{Exit::Kind::throw_value, well_known(WellKnown::no_match, {selector})});
        for (Expression& arm : arms | std::views::reverse) {
            Block taken = assigning(result, std::move(arm.operands.back()));
            const std::optional<Expression> test = test_of(arm, selector);
            rest = test ? Block{{}, {{line_, If{*test, std::move(taken), std::move(rest)}}}}
                        : std::move(taken);
        }
        add(std::move(rest));
        return method_.value_of(result);
    }

    /// Their scope was the arm. Those of an inner switch expression get their turn with that.
    void add_variables_of(const Expression& node) {
        const bool declares = node.kind == ExpressionKind::binding ||
                              (node.kind == ExpressionKind::variable && node.is_declaration);
        if (declares) block_.variables.push_back(node.id);
        for (const Expression& operand : node.operands) {
            if (operand.kind != ExpressionKind::arm) add_variables_of(operand);
        }
    }

    /// Empty for a plain `_`, which always matches.
    [[nodiscard]] std::optional<Expression> test_of(const Expression& arm,
                                                    const Expression& selector) const {
        std::optional<Expression> test;
        if (arm.operands.front().kind != ExpressionKind::discard)
            test = pattern_test(selector, arm.operands.front());
        if (!has_guard(arm)) return test;
        const Expression& guard = arm.operands[1];
        if (which_ != Spill::everything) check_guard(guard, line_);
        return test ? condition(*test, "&&", guard) : guard;
    }

    /// Each arm tests the selector again, so it is kept in a temporary. Roslyn needs none for a
    /// variable, or for a value that an arm's `var x` can hold. A debug build keeps the items of a
    /// tuple one by one. This gives the declarations of the temporaries.
    Statements keep_selector(Expression& selector, std::span<const Expression> arms) {
        const bool may_change = std::ranges::any_of(arms, [](const Expression& arm) {
            return has_guard(arm) && may_assign(arm.operands[1]);
        });
        const bool is_split =
            selector.kind == ExpressionKind::tuple && which_ == Spill::for_debugger;
        Statements declarations;
        for (Expression& value :
             is_split ? std::span{selector.operands} : std::span{&selector, 1}) {
            if (value.kind == ExpressionKind::variable && std::ranges::none_of(arms, has_guard))
                continue;
            const VariableId kept =
                add_temporary("selector", value.type, "the value of the switch",
                              value.is_held_by_pattern && !may_change ? Variable::Kind::scratch
                                                                      : Variable::Kind::temporary);
            declarations.emplace_back(line_,
                                      Declare{kept, std::exchange(value, method_.value_of(kept))});
        }
        return declarations;
    }

    /// `variable = value;`, for a value that is evaluated only on one path.
    Block assigning(VariableId variable, Expression value) {
        const Expression& inner = without_conversions(value);
        Statement statement{line_, Exit{Exit::Kind::throw_value}};
        if (inner.kind == ExpressionKind::thrown) {
            statement.as<Exit>()->value = inner.operands.front();
        } else {
            statement.node = method_.assign(variable, std::move(value));
        }
        return Spiller{method_, which_, line_}.block_for(std::move(statement));
    }

    VariableId add_temporary(const std::string& name, TypeId type, const std::string& purpose,
                             Variable::Kind kind = Variable::Kind::temporary) {
        const VariableId id = method_.add_temporary(name, method_.types.at(type), purpose, line_);
        method_.variables[id].kind = kind;
        return block_.variables.emplace_back(id);
    }

    [[nodiscard]] bool is_spilled(const Expression& node) const {
        return node.kind == ExpressionKind::variable &&
               std::ranges::contains(block_.variables, node.id) &&
               method_.variables[node.id].kind == Variable::Kind::temporary;
    }
    [[nodiscard]] bool is_struct_place(const Expression& node) const {
        return node.storage != Expression::Storage::none && !method_.types.at(node.type).is_class;
    }
    [[nodiscard]] bool is_text(const Expression& node) const {
        return method_.types.at(node.type).identity == "System.String";
    }
    void add(auto node) { block_.statements.emplace_back(line_, std::move(node)); }

    Method& method_;
    Spill which_;
    int line_;
    Block block_{.is_one_statement = true};
    std::vector<VariableId> last_variables_;
};

/// Whether a lambda in it names the variable of a switch's arm.
bool captures_from_arm(const Expression& root, const Method& method) {
    const auto is_from_arm = [&](const Expression& it) {
        return is_variable(it) && method.variables[it.id].is_from_case;
    };
    return any_node(root, [&](const Expression& it) {
        return it.kind == ExpressionKind::lambda &&
               any_node(*method.functions[it.id].as_written, is_from_arm);
    });
}

void spill_all(Block& block, Method& method, Spill which) {
    for (Statement& statement : std::exchange(block.statements, {})) {
        bool is_due = false;
        each_expression(statement, [&](const Expression& it) {
            is_due |=
                has_choice(it) && (which != Spill::for_closures || captures_from_arm(it, method));
        });
        if (is_due && statement.is<Catch>() && which != Spill::everything)
            throw NotLowered{statement.line, "a switch expression in the filter of a catch"};

        // Statements cannot come before the condition of a loop until that is a jump.
        Block flat;
        if (is_due && !statement.is<Switch>()) flat.statements = flatten(statement, method);
        if (!flat.statements.empty()) {
            spill_all(flat, method, which);
            std::ranges::move(flat.statements, std::back_inserter(block.statements));
            continue;
        }
        const int line = statement.line;
        if (is_due)
            statement = {line, Spiller{method, which, line}.block_for(std::move(statement))};
        // After the spilling, so that a switch expression in the guard of an arm gets its turn.
        each_block(statement, [&](Block& inner) { spill_all(inner, method, which); });
        block.statements.push_back(std::move(statement));
    }
}

} // namespace

Method spill(Method method, Spill which) {
    for (Function& function : method.functions) {
        const bool has_no_fields = which == Spill::for_debugger && !function.iterator;
        spill_all(function.body, method, has_no_fields ? Spill::for_closures : which);
    }
    return method;
}

void check_guard(const Expression& guard, int line) {
    if (has_choice(guard)) throw NotLowered{line, "a switch expression in a guard"};
}

void add_tested_values(const std::vector<TypeId>& types, Block& block, Method& method, int line) {
    for (const TypeId type : types) {
        block.variables.push_back(method.add_temporary("tested", method.types.at(type),
                                                       "a value that a pattern tests", line));
        method.variables.back().is_from_pattern = true;
    }
}

} // namespace tracecmp::lower
