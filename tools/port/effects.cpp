#include "tools/port/effects.hpp"

#include <algorithm>

#include "tools/lower/walk.hpp"
#include "tools/port/library_effects.hpp"

namespace tracecmp::port {
namespace {

constexpr Effects::Store any_referent{Effects::Kind::referent, 0};

bool can_be_referred_to(const Effects::Store& store) {
    return store.first >= Effects::Kind::captured && store.first <= Effects::Kind::items;
}

} // namespace

bool Effects::disturbs(const Effects& other) const {
    const auto is_changed = [&](const Store& store) {
        if (writes.contains(store) || (is_unknown && store.first != Kind::local)) return true;
        return store == any_referent ? std::ranges::any_of(writes, can_be_referred_to)
                                     : can_be_referred_to(store) && writes.contains(any_referent);
    };
    const auto is_shared = [](const Store& store) { return store.first != Kind::local; };
    return (other.is_unknown && (is_unknown || std::ranges::any_of(writes, is_shared))) ||
           std::ranges::any_of(other.reads, is_changed) ||
           std::ranges::any_of(other.writes, is_changed);
}

void Effects::add(const Effects& other) {
    reads.insert(other.reads.begin(), other.reads.end());
    writes.insert(other.writes.begin(), other.writes.end());
    failure = std::max(failure, other.failure);
    is_unknown |= other.is_unknown;
    needs_scene |= other.needs_scene;
}

std::set<MemberId> statics_used(const Script& script, const Effects& effects) {
    std::set<MemberId> used;
    for (const auto* stores : {&effects.reads, &effects.writes}) {
        for (const auto& [kind, id] : *stores) {
            if (kind == Effects::Kind::field && script.members[id].is_static) used.insert(id);
        }
    }
    return used;
}

bool Summaries::interfere(const Effects& a, const Effects& b) const {
    const bool throw_alike = std::max(a.failure, b.failure) == Effects::Failure::null_reference;
    return a.disturbs(b) || b.disturbs(a) || (a.may_throw() && b.changes_anything()) ||
           (b.may_throw() && a.changes_anything()) ||
           (orders_failures_ && a.may_throw() && b.may_throw() && !throw_alike);
}

const Effects& Summaries::of(MemberId id) {
    if (known_.contains(id)) return known_[id];
    known_[id].is_unknown = true; // This is what a call of itself finds.
    const Member& member = script_.members[id];

    Effects summary = member.body ? of_body(*member.body) : Effects{};
    for (const Member& other : script_.members) {
        if (member.is_virtual && other.overrides == id) summary.add(of(other.id));
    }
    if (member.is_constructor()) {
        summary.add(of_initializers(member.owner));
        summary.add(of_making_base(member.owner));
    }
    return known_[id] = std::move(summary);
}

Effects Summaries::of_body(const lower::Method& method) {
    Effects summary;
    if (method.functions.front().iterator) return summary; // To call one runs none of it.
    const Uses uses = find_uses(script_, method);
    EffectFinder inside{script_, method, uses, *this};
    each_statement(method.functions.front().body, [&](const lower::Statement& statement) {
        each_expression(statement, [&](const Expression& root) { summary.add(inside.of(root)); });
        if (const auto* loop = statement.as<lower::Foreach>())
            summary.add(effects_of_walking(script_.types[loop->collection.type]));
        const auto* exit = statement.as<lower::Exit>();
        // The exception may reach the log.
        if (exit != nullptr && exit->kind == lower::Exit::Kind::throw_value)
            summary.add({.writes = {whole_scene}, .failure = Effects::Failure::any});
    });
    for (std::set<Effects::Store>* stores : {&summary.reads, &summary.writes})
        std::erase_if(*stores, [](const auto& it) { return it.first <= Effects::Kind::captured; });
    return summary;
}

Effects Summaries::of_initializers(TypeId id) {
    Effects all;
    for (const Member& it : script_.members) {
        if (it.owner == id && it.is_field() && !it.is_static) all.add(of(it.id));
    }
    return all;
}

Effects Summaries::of_making_base(TypeId id) {
    const std::optional<TypeId> base = script_.types[id].base;
    if (!base || !script_.types[*base].is_users) return {};
    Effects all = of_initializers(*base);
    all.add(of_making_base(*base));
    for (const Member& it : script_.members) {
        if (it.owner == *base && it.is_constructor() && it.parameters.empty()) all.add(of(it.id));
    }
    return all;
}

Effects Summaries::of_making_text(TypeId id) {
    const Member* method = script_.to_string_of(id);
    if (method == nullptr) return {};
    Effects all = of(method->id);
    // A struct's is called on a copy.
    const auto is_in_the_copy = [&](const Effects::Store& it) {
        if (it.first != Effects::Kind::field) return it == any_referent;
        const Member& field = script_.members[it.second];
        return !field.is_static && field.owner == id &&
               script_.types[id].kind == Type::Kind::structure;
    };
    std::erase_if(all.reads, is_in_the_copy);
    std::erase_if(all.writes, is_in_the_copy);
    return all;
}

const Effects& EffectFinder::of(const Expression& node) {
    using enum Expression::Kind;
    if (const auto known = known_.find(&node); known != known_.end()) return known->second;
    Effects effects;
    if (node.constant) return known_[&node] = effects;

    for (const Expression& operand : node.operands) {
        effects.add(of(operand));
        const Expression& value = unboxed(script_, operand);
        if (&value != &operand || node.kind == interpolation)
            effects.add(summaries_.of_making_text(value.type));
    }
    add_read(node, effects);
    for (const Expression* target : targets_of(script_, method_, node)) {
        if (!leaves_alone(node, *target)) add_write(*target, effects);
    }
    effects.failure = std::max(effects.failure, failure_of(script_, node));
    effects.is_unknown |= node.kind == invocation || node.kind == local_call;
    return known_[&node] = std::move(effects);
}

/// Adds what the node itself does when it is evaluated, apart from its operands.
void EffectFinder::add_read(const Expression& node, Effects& effects) {
    if (const auto store = store_of(node)) effects.reads.insert(*store);
    if (!node.member || node.kind == Expression::Kind::method_group) return;
    const Member& member = script_.members[*node.member];
    if (!member.is_users) {
        effects.add(effects_of_library(script_, node));
    } else if (member.kind != Member::Kind::field) {
        // What it does to its referents, it does to the operands here.
        Effects call = summaries_.of(member.getter.value_or(*node.member));
        call.reads.erase(any_referent);
        call.writes.erase(any_referent);
        effects.add(call);
    }
}

void EffectFinder::add_write(const Expression& target, Effects& effects) {
    if (const auto store = store_of(target)) effects.writes.insert(*store);
    if (const Expression* whole = struct_around(script_, target)) add_write(*whole, effects);
    if (target.kind != Expression::Kind::member) return;

    const Member& member = script_.members[*target.member];
    const Type& owner = script_.types[member.owner];
    if (member.setter) effects.add(summaries_.of(*member.setter));
    if (!member.is_users && owner.kind != Type::Kind::structure)
        effects.writes.insert(owner.is_collection() ? all_items : whole_scene);
}

/// Empty if the node is no variable, or one that never changes.
std::optional<Effects::Store> EffectFinder::store_of(const Expression& node) const {
    using enum Effects::Kind;
    switch (node.kind) {
    case Expression::Kind::element: return all_items;
    case Expression::Kind::self:
        return method_.is_in_struct ? std::optional{any_referent} : std::nullopt;
    case Expression::Kind::variable: {
        const VariableId id = method_.variables[node.id].original.value_or(node.id);
        if (uses_.references.contains(id)) return any_referent;
        if (!uses_.changed.contains(id)) return std::nullopt;
        return Effects::Store{uses_.captured.contains(id) ? captured : local, id};
    }
    case Expression::Kind::member: {
        const Member& member = script_.members[*node.member];
        const bool is_settled = member.is_readonly && !member.is_static &&
                                node.storage != Expression::Storage::variable;
        if (!member.is_users || !member.is_field() || is_settled) return std::nullopt;
        return Effects::Store{field, *node.member};
    }
    default: return std::nullopt;
    }
}

/// Whether it calls code of the user's that could change its target, but does not.
bool EffectFinder::leaves_alone(const Expression& call, const Expression& target) {
    if (&target != object_of(call)) return false;
    const Member& member = script_.members[*call.member];
    if (!member.is_users) return false;
    const Effects& inside = summaries_.of(member.getter.value_or(*call.member));
    return !inside.is_unknown && !inside.writes.contains(any_referent);
}

} // namespace tracecmp::port
