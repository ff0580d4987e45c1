#include "tools/port/statics.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/port/library_effects.hpp"

namespace tracecmp::port {

Statics::Statics(const Script& script, Summaries& summaries) : script_{script} {
    for (const Member& field : script.members) {
        if (field.kind != Member::Kind::field || !field.is_static || !field.body || field.constant)
            continue;
        const Effects& effects = summaries.of(field.id);
        initializers_.emplace_back(field.id, field.owner, effects, statics_used(script, effects));
    }
    std::ranges::stable_sort(initializers_, {}, [&](const Initializer& it) {
        return std::pair{script.types[it.owner].place, script.members[it.field].ordinal};
    });
}

bool Statics::is_used_early(MemberId field) const {
    const Member& late = script_.members[field];
    return std::ranges::any_of(initializers_, [&](const Initializer& it) {
        return it.owner == late.owner && script_.members[it.field].ordinal <= late.ordinal &&
               it.used.contains(field);
    });
}

bool Statics::is_needed(MemberId field, const Translation& translation) const {
    const auto own = std::ranges::find(initializers_, field, &Initializer::field);
    return own != initializers_.end() && (own->effects.writes.contains(random_numbers) ||
                                          std::ranges::any_of(own->used, [&](MemberId used) {
                                              return translation.is_taken(used) &&
                                                     may_change(*own, used);
                                          }));
}

/// Either the field, or the object or the list that it refers to.
bool Statics::may_change(const Initializer& initializer, MemberId used) const {
    const TypeId held = script_.members[used].type;
    const Type& type = script_.types[held];
    const auto changes_it = [&](const Effects::Store& store) {
        if (store == all_items)
            return type.kind == Type::Kind::array || type.is_collection() ||
                   (type.is_users && type.kind == Type::Kind::plain_class);
        return store.first == Effects::Kind::field &&
               (store.second == used || (script_.members[store.second].owner == held &&
                                         type.kind == Type::Kind::plain_class));
    };
    return initializer.used.contains(used) &&
           (initializer.effects.is_unknown ||
            std::ranges::any_of(initializer.effects.writes, changes_it));
}

std::vector<MemberId> Statics::in_order(Translation& translation) const {
    std::vector<MemberId> fields;
    for (const Initializer& it : initializers_) {
        if (!translation.is_taken(it.field)) continue;
        check_order(it, translation);
        add_class(it.owner, {}, translation, fields);
    }
    return fields;
}

/// Two classes that share a third one's static are initialized in an order that C# leaves open.
void Statics::check_order(const Initializer& initializer, Translation& translation) const {
    for (const Initializer& other : initializers_) {
        for (const MemberId used : other.used) {
            const Member& shared = script_.members[used];
            if (other.owner == initializer.owner || other.owner == shared.owner ||
                initializer.owner == shared.owner || !translation.is_taken(other.field) ||
                !may_change(initializer, used))
                continue;
            translation.refuse_at(
                script_.members[initializer.field].place,
                fmt::format("a static initializer that changes {}, which one of {} uses too: C# "
                            "does not say which comes first",
                            shared.name, script_.types[other.owner].name));
        }
    }
}

void Statics::add_class(TypeId owner, std::set<TypeId> open, Translation& translation,
                        std::vector<MemberId>& fields) const {
    std::vector<const Initializer*> own;
    for (const Initializer& it : initializers_) {
        if (it.owner == owner && translation.is_taken(it.field)) own.push_back(&it);
    }
    if (own.empty() || std::ranges::contains(fields, own.front()->field)) return;

    open.insert(owner);
    for (const Initializer* initializer : own) {
        for (const MemberId used : initializer->used) {
            const TypeId needed = script_.members[used].owner;
            if (!open.contains(needed)) {
                add_class(needed, open, translation, fields);
            } else if (needed != owner) {
                translation.refuse_at(
                    script_.members[initializer->field].place,
                    fmt::format("the static initializers of {} and {}, which need each other",
                                script_.types[owner].name, script_.types[needed].name));
            }
        }
    }
    for (const Initializer* initializer : own) fields.push_back(initializer->field);
}

} // namespace tracecmp::port
