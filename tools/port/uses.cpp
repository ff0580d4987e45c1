#include "tools/port/uses.hpp"

#include <algorithm>
#include <ranges>

#include "tools/lower/walk.hpp"

namespace tracecmp::port {
namespace {

using Kind = Expression::Kind;

class UseFinder {
public:
    UseFinder(const Script& script, const lower::Method& method)
        : script_{script}, method_{method} {}

    Uses find() && {
        for (VariableId id = 0; id < method_.variables.size(); ++id) {
            if (method_.variables[id].is_reference()) uses_.references.insert(id);
        }
        for (FunctionId id = 0; id < method_.functions.size(); ++id) {
            function_ = id;
            uses_.functions[id];
            note_own_variables(method_.functions[id]);
            visit(method_.functions[id].body);
        }
        // Local functions may call each other in a ring, so this goes on until nothing is added.
        while (pass_captures_on()) {
        }
        for (const auto& [id, function] : uses_.functions) {
            for (const VariableId variable : function.captures) {
                uses_.captured.insert(variable);
                if (!function.is_used_in_place && uses_.changed.contains(variable))
                    uses_.shared.insert(variable);
            }
        }
        return std::move(uses_);
    }

private:
    void visit(const lower::Block& block) {
        bool follows_label = false;
        for (const lower::Statement& statement : block.statements) {
            // A `goto` may run a declaration again, and that assigns to the same variable.
            follows_label |= statement.is<lower::Label>();
            if (follows_label && statement.is<lower::Declare>())
                uses_.changed.insert(statement.as<lower::Declare>()->variable);
            each_expression(statement, [&](const Expression& root) {
                if (statement.is<lower::Yield>()) note_in_place(unboxed(script_, root));
                visit(root, /*is_statement=*/statement.is<lower::Evaluate>());
            });
            each_block(statement, [&](const lower::Block& inner) { visit(inner); });
        }
    }

    void visit(const Expression& node, bool is_statement = false) {
        if (node.kind == Kind::variable) uses_.read.insert(node.id);
        note(node);
        for (const Expression* target : targets_of(script_, method_, node)) {
            while (const Expression* whole = struct_around(script_, *target)) target = whole;
            if (target->kind == Kind::variable) uses_.changed.insert(target->id);
        }
        if (node.member && script_.types[script_.members[*node.member].owner].is("List"))
            note_in_place(node);

        // A variable that is only ever assigned does not count as read.
        const bool only_assigns =
            node.kind == Kind::assignment ||
            (is_statement && node.kind >= Kind::compound && node.kind <= Kind::postfix);
        for (const Expression& operand : node.operands) {
            if (only_assigns && &operand == node.operands.data())
                visit_target(operand);
            else
                visit(operand);
        }
    }

    void visit_target(const Expression& target) {
        const Expression* whole = struct_around(script_, target);
        if (whole != nullptr && target.operands.size() == 1)
            visit_target(*whole);
        else if (target.kind == Kind::variable)
            note(target);
        else
            visit(target);
    }

    void note(const Expression& node) {
        Uses::OfFunction& function = uses_.functions[function_];
        if (node.kind == Kind::variable && !is_own(function_, node.id))
            function.captures.insert(node.id);
        if (node.kind == Kind::lambda || node.kind == Kind::local_call)
            functions_used_[function_].insert(node.id);
        // A local function becomes a method.
        function.uses_self |=
            node.kind == Kind::self || (node.kind == Kind::local_call && method_.functions[0].self);
    }

    /// A List's Add may keep its argument. Its other methods that take a lambda only call it.
    void note_in_place(const Expression& call) {
        if (!call.member) return;
        const Member& member = script_.members[*call.member];
        const Type& owner = script_.types[member.owner];
        const bool only_calls = owner.is("List") ? member.name != "Add" && member.name != "Insert"
                                                 : owner.is("WaitUntil") || owner.is("WaitWhile");
        for (const Expression& operand : call.operands) {
            if (only_calls && operand.kind == Kind::lambda)
                uses_.functions[operand.id].is_used_in_place = true;
        }
    }

    bool pass_captures_on() {
        bool has_added = false;
        for (const auto& [user, used] : functions_used_) {
            Uses::OfFunction& function = uses_.functions[user];
            for (const FunctionId id : used) {
                const Uses::OfFunction inner = uses_.functions[id];
                has_added |= inner.uses_self && !std::exchange(function.uses_self, true);
                for (const VariableId variable : inner.captures)
                    has_added |=
                        !is_own(user, variable) && function.captures.insert(variable).second;
            }
        }
        return has_added;
    }

    void note_own_variables(const lower::Function& function) {
        const auto add = [&](const std::vector<VariableId>& own) {
            for (const VariableId variable : own) declared_in_[variable] = function_;
        };
        add(function.parameters);
        add(lower::variables_in(function.body));
        lower::each_statement(function.body, [&](const lower::Statement& statement) {
            if (const auto* loop = statement.as<lower::Loop>()) add(loop->iteration.variables);
            if (const auto* loop = statement.as<lower::Foreach>()) add(loop->iteration.variables);
            if (const auto* choice = statement.as<lower::Switch>()) add(choice->scope.variables);
        });
    }

    [[nodiscard]] bool is_own(FunctionId id, VariableId variable) const {
        return declared_in_.contains(variable) && declared_in_.at(variable) == id;
    }

    const Script& script_;
    const lower::Method& method_;
    Uses uses_;
    FunctionId function_ = 0;
    std::map<FunctionId, std::set<FunctionId>> functions_used_;
    std::map<VariableId, FunctionId> declared_in_;
};

bool exposes_self(const Script& script, MemberId id, std::set<MemberId>& seen);

bool exposes_self(const Script& script, const Expression& node, std::set<MemberId>& seen) {
    if (node.kind == Kind::self) return true;
    const bool is_on_self =
        node.kind == Kind::member && node.has_object && node.operands.front().kind == Kind::self;
    if (is_on_self && script.members[*node.member].kind != Member::Kind::field &&
        exposes_self(script, *node.member, seen))
        return true;
    return std::ranges::any_of(
        node.operands | std::views::drop(is_on_self ? 1 : 0),
        [&](const Expression& it) { return exposes_self(script, it, seen); });
}

bool exposes_self(const Script& script, MemberId id, std::set<MemberId>& seen) {
    const Member& member = script.members[id];
    if (member.is_virtual) return true;
    if (!seen.insert(id).second) return false;
    for (const std::optional<MemberId> accessor : {member.getter, member.setter}) {
        if (accessor && exposes_self(script, *accessor, seen)) return true;
    }
    if (!member.body) return false;

    // A lambda and an iterator both hold on to their object.
    for (const auto& [function, use] : find_uses(script, *member.body).functions) {
        if (use.uses_self && (function != 0 || member.body->functions.front().iterator))
            return true;
    }
    bool exposes = false;
    each_root(member.body->functions.front().body, [&](const Expression& root) {
        exposes = exposes || exposes_self(script, root, seen);
    });
    return exposes;
}

} // namespace

bool exposes_self(const Script& script, MemberId member) {
    std::set<MemberId> seen;
    return exposes_self(script, member, seen);
}

Uses find_uses(const Script& script, const lower::Method& method) {
    return UseFinder{script, method}.find();
}

bool mentions(const Uses& uses, const lower::Block& block, VariableId variable) {
    return any_node(block, [&](const Expression& node) {
        if (node.kind == Kind::variable) return node.id == variable;
        const bool is_function = node.kind == Kind::lambda || node.kind == Kind::local_call;
        return is_function && uses.functions.at(node.id).captures.contains(variable);
    });
}

} // namespace tracecmp::port
