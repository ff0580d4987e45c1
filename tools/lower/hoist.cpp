#include "tools/lower/hoist.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

using VariableKind = Variable::Kind;

class Hoister {
public:
    Hoister(Method method, FunctionId iterator, const LiveRanges& ranges)
        : out_{std::move(method)}, iterator_{iterator}, ranges_{ranges} {}

    Hoisted hoist(Dialect dialect) && {
        const Type number = out_.method.types.at(int_type);
        out_.fields = {{{Name::Kind::state}, number},
                       {{Name::Kind::current}, function().iterator->element}};
        if (function().iterator->is_enumerable)
            out_.fields.push_back({{Name::Kind::thread}, number});
        for (const VariableId id : dialect.is_debug ? every_variable() : never_shared())
            give_own_field(id);
        next_number_ = 1; // Shared fields start their own numbering.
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
            const Variable& it = variable(id);
            return it.owner || it.type.is_stack_only || it.is_reference() ||
                   it.kind == VariableKind::scratch;
        });
        return all;
    }

    /// The arguments and closures that need a field, in the order in which the analysis found that.
    std::vector<VariableId> never_shared() {
        std::vector<VariableId> found;
        for (const auto& [id, range] : ranges_) {
            if (range.kind == LiveRange::Kind::argument ||
                (range.needs_field() && variable(id).kind == VariableKind::closure))
                found.push_back(id);
        }
        std::ranges::sort(found, {}, [&](VariableId id) { return ranges_.at(id).needed_at; });
        // A struct's `this` is always copied, whether it is used or not.
        const auto self = function().self;
        if (self && out_.method.is_in_struct && !std::ranges::contains(found, *self))
            found.push_back(*self);
        return found;
    }

    void give_own_field(VariableId id) {
        Variable& it = variable(id);
        switch (it.kind) {
        case VariableKind::self: it.field = {Name::Kind::self}; break;
        case VariableKind::parameter: it.field = {.stem = it.name}; break;
        case VariableKind::closure:
            it.field = numbered(Name::Kind::closure_field, ++next_number_);
            break;
        case VariableKind::temporary:
            it.field = {Name::Kind::debug_temporary, it.name, ++next_number_};
            break;
        default: it.field = {Name::Kind::local, it.name, ++next_number_};
        }
        out_.fields.push_back({*it.field, it.type});
        if (!it.is_argument()) return;
        out_.arguments.push_back(id);
        const Field passed = field_for_argument(out_.method, iterator_, id);
        if (passed.name != it.field) out_.fields.push_back(passed);
    }

    // A variable takes a field when its block begins, and gives it back when the block ends. So two
    // variables of one type share a field if their blocks do not overlap.
    //
    //     { T x = …; yield return …; }        <x>5__2 = …; yield return …;
    //                                          <x>5__2 = null;
    void share_fields(Block& block, bool is_outermost = false) {
        std::vector<VariableId> borrowers;
        for (const VariableId id : block.variables) {
            if (!variable(id).is_on_stack() || !ranges_.at(id).needs_field()) continue;
            variable(id).field = borrow_field(variable(id));
            borrowers.push_back(id);
        }
        for (Statement& statement : block.statements)
            each_block(statement, [&](Block& inner) { share_fields(inner); });
        for (const VariableId id : borrowers)
            free_fields_[variable(id).type.identity].push_back(*variable(id).field);

        // Roslyn puts the clearing at the end of the block, so a jump out of it clears nothing. The
        // outermost block always ends in a jump. The variable of a catch is never cleared.
        if (is_outermost || ends_in_jump(block.statements) || catch_in(block) != nullptr) return;
        for (const VariableId id : block.variables) {
            const Variable& it = variable(id);
            if (!it.is_on_stack() && !it.owner && it.type.needs_clearing)
                block.statements.emplace_back(0, cleared(out_.method, id));
        }
    }

    /// A field keeps the name of the first variable that had it.
    Name borrow_field(const Variable& borrower) {
        std::vector<Name>& free = free_fields_[borrower.type.identity];
        if (!free.empty()) {
            Name field = std::move(free.back());
            free.pop_back();
            return field;
        }
        // Roslyn counts from 1, and adds 1 more in the name of a local. Hence <x>5__2 is the first.
        const int number = next_number_++;
        out_.fields.push_back({borrower.kind == VariableKind::local
                                   ? Name{Name::Kind::local, borrower.name, number + 1}
                                   : Name{Name::Kind::temporary, borrower.name, number},
                               borrower.type});
        return out_.fields.back().name;
    }

    Hoisted out_;
    FunctionId iterator_;
    const LiveRanges& ranges_;
    int next_number_ = 0;
    /// By the identity of their type. The one that was freed last is taken first.
    std::map<std::string, std::vector<Name>> free_fields_;
};

} // namespace

Hoisted hoist(Method method, FunctionId iterator, const LiveRanges& ranges, Dialect dialect) {
    return Hoister{std::move(method), iterator, ranges}.hoist(dialect);
}

Field field_for_argument(const Method& method, FunctionId iterator, VariableId argument) {
    const Variable& variable = method.variables[argument];
    if (!method.functions[iterator].iterator->is_enumerable)
        return {*variable.field, variable.type};
    if (variable.kind == VariableKind::parameter)
        return {{Name::Kind::passed_parameter, variable.name}, variable.type};
    return {{method.is_in_struct ? Name::Kind::passed_self : Name::Kind::self}, variable.type};
}

Evaluate cleared(const Method& method, VariableId variable) {
    const bool is_class = method.variables[variable].type.is_class;
    return {well_known(is_class ? WellKnown::clear_reference : WellKnown::clear_struct,
                       {method.value_of(variable)})};
}

} // namespace tracecmp::lower
