#include "tools/port/effects.hpp"

#include <algorithm>

#include "tools/lower/walk.hpp"

namespace tracecmp::port {
namespace {

constexpr Effects::Store all_items{Effects::Kind::items, 0};
constexpr Effects::Store whole_scene{Effects::Kind::scene, 0};
constexpr Effects::Store random_numbers{Effects::Kind::random, 0};

/// Whether `a` changes something that `b` depends on.
bool disturbs(const Effects& a, const Effects& b) {
    const auto is_changed = [&](const Effects::Store& store) {
        return a.writes.contains(store) || (a.is_unknown && store.first != Effects::Kind::local);
    };
    return (a.is_unknown && b.is_unknown) || std::ranges::any_of(b.reads, is_changed) ||
           std::ranges::any_of(b.writes, is_changed);
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::contains(names, name);
}

} // namespace

void Effects::add(const Effects& other) {
    reads.insert(other.reads.begin(), other.reads.end());
    writes.insert(other.writes.begin(), other.writes.end());
    is_unknown |= other.is_unknown;
}

bool interfere(const Effects& a, const Effects& b) { return disturbs(a, b) || disturbs(b, a); }

const Effects& EffectFinder::of(const Term& term) {
    if (const auto known = known_.find(&term); known != known_.end()) return known->second;
    Effects effects;
    if (!term.constant) {
        for (const Term& operand : term.operands) effects.add(of(operand));
        add_store(term, effects.reads, effects, /*is_write=*/false);
        for (const Term* target : targets_of(script_, method_, term))
            add_store(*target, effects.writes, effects, /*is_write=*/true);
        effects.is_unknown |=
            term.kind == Term::Kind::invocation || term.kind == Term::Kind::local_call;
    }
    return known_[&term] = std::move(effects);
}

/// Adds what the term itself reads or is written to, apart from its operands.
void EffectFinder::add_store(const Term& term, std::set<Effects::Store>& stores, Effects& effects,
                             bool is_write) {
    using enum Effects::Kind;
    if (term.kind == Term::Kind::variable && uses_.changed.contains(term.id))
        stores.insert({uses_.captured.contains(term.id) ? captured : local, term.id});
    if (term.kind == Term::Kind::element) stores.insert(all_items);
    if (const Term* whole = struct_around(script_, term); whole != nullptr && is_write)
        add_store(*whole, stores, effects, is_write);
    if (!term.member || term.kind == Term::Kind::method_group) return;

    const Member& member = script_.members[*term.member];
    if (!member.is_users && !is_write) {
        add_library_call(member, effects);
    } else if (!member.is_users) {
        const Type& owner = script_.types[member.owner];
        if (owner.kind != Type::Kind::structure)
            stores.insert(owner.is_collection() ? all_items : whole_scene);
    } else if (member.kind == Member::Kind::field) {
        if (!member.is_readonly) stores.insert({field, *term.member});
    } else if (member.kind != Member::Kind::property) {
        effects.add(effects_of_member(script_, *term.member, summaries_));
    } else if (const auto accessor = is_write ? member.setter : member.getter) {
        effects.add(effects_of_member(script_, *accessor, summaries_));
    }
}

void EffectFinder::add_library_call(const Member& member, Effects& effects) const {
    const Type& owner = script_.types[member.owner];
    const std::string& name = member.name;
    // The clock and the keys stand still while a script runs, and an object keeps its transform.
    const bool is_steady =
        owner.kind == Type::Kind::structure || name == "transform" || name == "gameObject" ||
        name.starts_with("op_") || is_one_of(owner.name, {"string", "Math", "Input", "Array"}) ||
        (owner.is("Time") && name != "timeScale") || member.kind == Member::Kind::constructor;
    // A script that is added wakes at once, and a List calls the lambda that it is given.
    const bool runs_users_code =
        is_one_of(name, {"StartCoroutine", "SetActive", "Invoke", "DestroyImmediate"}) ||
        (is_one_of(name, {"Instantiate", "AddComponent"}) && script_.types[member.type].is_users) ||
        (owner.is("List") &&
         is_one_of(name, {"ForEach", "Find", "FindIndex", "Exists", "RemoveAll"}));
    if (owner.is("Random")) {
        effects.writes.insert(random_numbers);
    } else if (runs_users_code) {
        effects.is_unknown = true;
    } else if (!is_steady || owner.is("GameObject")) {
        const bool changes = script_.types[member.type].is("void") || owner.is("PlayerPrefs") ||
                             is_one_of(name, {"Instantiate", "AddComponent", "Remove", "Dequeue",
                                              "AddKey", "MoveKey", "LoadSceneAsync"});
        if (name == "transform" || name == "gameObject") return;
        (changes ? effects.writes : effects.reads)
            .insert(owner.is_collection() ? all_items : whole_scene);
    }
}

const Effects& effects_of_member(const Script& script, MemberId id,
                                 EffectFinder::Summaries& summaries) {
    if (summaries.contains(id)) return summaries[id];
    summaries[id].is_unknown = true; // This is what a call of itself finds, and a virtual one.
    const Member& member = script.members[id];
    if (member.is_virtual) return summaries[id];

    Effects summary;
    // To call an iterator runs none of it.
    if (member.body && !member.body->functions.front().iterator) {
        const Uses uses = find_uses(script, *member.body);
        EffectFinder inside{script, *member.body, uses, summaries};
        const lower::Block& body = member.body->functions.front().body;
        each_root(script, body, [&](const Term& root, const lower::Statement& statement) {
            summary.add(inside.of(root));
            const auto* exit = statement.as<lower::Exit>();
            if (exit != nullptr && exit->kind == lower::Exit::Kind::throw_value)
                summary.writes.insert(whole_scene); // The exception may reach the log.
        });
    }
    for (std::set<Effects::Store>* stores : {&summary.reads, &summary.writes})
        std::erase_if(*stores, [](const auto& it) { return it.first <= Effects::Kind::captured; });
    return summaries[id] = std::move(summary);
}

} // namespace tracecmp::port
