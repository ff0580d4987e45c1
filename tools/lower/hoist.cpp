#include "tools/lower/hoist.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "tools/lower/names.hpp"
#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

using VariableKind = Variable::Kind;

class Hoister {
public:
    Hoister(Method method, FunctionId iterator, const Lives& lives)
        : out_{std::move(method)}, iterator_{iterator}, lives_{lives} {}

    Hoisted hoist(Dialect dialect) && {
        const Type number = int_type();
        out_.fields = {{names::state, number}, {names::current, function().iterator->element}};
        if (function().iterator->is_enumerable) out_.fields.push_back({names::thread, number});
        for (const VariableId id : dialect.is_debug ? every_variable() : never_shared())
            give_own_field(id);
        next_number_ = 1; // The fields that can be shared are numbered apart from those.
        share_fields(function().body, /*is_outermost=*/true);
        return std::move(out_);
    }

private:
    Function& function() { return out_.method.functions[iterator_]; }
    Variable& variable(VariableId id) { return out_.method.variables[id]; }

    /// A debugger must be able to show any variable at any yield.
    std::vector<VariableId> every_variable() {
        std::vector<VariableId> all = function().parameters;
        if (function().self) all.push_back(*function().self);
        std::ranges::copy(variables_in(function().body), std::back_inserter(all));
        std::erase_if(all, [&](VariableId id) {
            return variable(id).owner || variable(id).type.is_stack_only;
        });
        return all;
    }

    /// The arguments and closures that need a field, in the order in which the analysis found that.
    std::vector<VariableId> never_shared() {
        std::vector<VariableId> found;
        for (const auto& [id, life] : lives_) {
            if (life.kind == Life::Kind::argument ||
                (life.needs_field() && variable(id).kind == VariableKind::closure))
                found.push_back(id);
        }
        std::ranges::sort(found, {}, [&](VariableId id) { return lives_.at(id).needed_at; });
        // A struct's `this` is always copied, whether it is used or not.
        const auto self = function().self;
        if (self && out_.method.is_in_struct && !std::ranges::contains(found, *self))
            found.push_back(*self);
        return found;
    }

    void give_own_field(VariableId id) {
        Variable& it = variable(id);
        switch (it.kind) {
        case VariableKind::self: it.field = names::self; break;
        case VariableKind::parameter: it.field = it.name; break;
        case VariableKind::closure: it.field = names::closure_field(++next_number_); break;
        case VariableKind::temporary: it.field = names::debug_temporary(++next_number_); break;
        default: it.field = names::local(it.name, ++next_number_);
        }
        out_.fields.push_back({it.field, it.type});
        if (!it.is_argument()) return;
        out_.arguments.push_back(id);
        const std::string initial = field_for_argument(out_.method, iterator_, id);
        if (initial != it.field) out_.fields.push_back({initial, it.type});
    }

    // A variable takes a field when its block begins, and gives it back when the block ends. So two
    // variables of one type share a field if their blocks do not overlap.
    //
    //     { T x = …; yield return …; }        <x>5__2 = …; yield return …;
    //                                          <x>5__2 = null;
    void share_fields(Block& block, bool is_outermost = false) {
        std::vector<VariableId> borrowers;
        for (const VariableId id : block.variables) {
            if (!variable(id).is_on_stack() || !lives_.at(id).needs_field()) continue;
            variable(id).field = borrow_field(variable(id));
            borrowers.push_back(id);
        }
        for (Statement& statement : block.statements)
            each_block(statement, [&](Block& inner) { share_fields(inner); });
        for (const VariableId id : borrowers)
            free_fields_[variable(id).type.identity].push_back(variable(id).field);

        // Roslyn puts the clearing at the end of the block, so a jump out of it clears nothing. The
        // outermost block always ends in a jump. The variable of a catch is never cleared.
        if (is_outermost || ends_in_jump(block.statements) || is_catch(block)) return;
        for (const VariableId id : block.variables) {
            const Variable& it = variable(id);
            if (!it.is_on_stack() && !it.owner && it.type.needs_clearing)
                block.statements.emplace_back(0, cleared({it.field, it.type}));
        }
    }

    static bool is_catch(const Block& block) {
        return std::ranges::any_of(block.statements, [](const Statement& it) {
            return it.as<BindException>() != nullptr;
        });
    }

    /// A field keeps the name of the first variable that had it.
    std::string borrow_field(const Variable& borrower) {
        std::vector<std::string>& free = free_fields_[borrower.type.identity];
        if (!free.empty()) {
            std::string field = std::move(free.back());
            free.pop_back();
            return field;
        }
        // Roslyn counts from 1, and adds 1 more in the name of a local. Hence <x>5__2 is the first.
        const int number = next_number_++;
        out_.fields.push_back({borrower.kind == VariableKind::local
                                   ? names::local(borrower.name, number + 1)
                                   : names::temporary(number),
                               borrower.type});
        return out_.fields.back().name;
    }

    Hoisted out_;
    FunctionId iterator_;
    const Lives& lives_;
    int next_number_ = 0;
    /// By the identity of their type. The one that was freed last is taken first.
    std::map<std::string, std::vector<std::string>> free_fields_;
};

} // namespace

Hoisted hoist(Method method, FunctionId iterator, const Lives& lives, Dialect dialect) {
    return Hoister{std::move(method), iterator, lives}.hoist(dialect);
}

std::string field_for_argument(const Method& method, FunctionId iterator, VariableId argument) {
    const Variable& variable = method.variables[argument];
    const bool can_change = variable.kind == VariableKind::parameter || method.is_in_struct;
    return method.functions[iterator].iterator->is_enumerable && can_change
               ? names::initial(variable.field)
               : variable.field;
}

Evaluate cleared(const Field& field) {
    return {generated(field.name) +
            phrase(field.type.is_class ? " = null" : " = default", " = {}")};
}

} // namespace tracecmp::lower
