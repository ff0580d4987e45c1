#include "tools/port/translation.hpp"

#include <algorithm>
#include <ranges>

#include "tools/port/names.hpp"
#include "tools/port/script.hpp"

namespace tracecmp::port {

Translation::Translation(const Script& bound, Variant wanted, lower::Dialect roslyn)
    : script{bound}, variant{wanted}, dialect{roslyn},
      has_resumables_{!is_machine() && may_start_one_twice(script)} {
    for (const Type& each : script.types) {
        if (!each.is_static || each.is_users) csharp_type_names_.insert(each.name);
    }
    for (const Member& each : script.members) {
        csharp_names_.insert(each.name);
        if (each.body)
            csharp_names_.insert(each.body->names.own.begin(), each.body->names.own.end());
    }
    unusable_names_ = csharp_names_;
    unusable_names_.insert(csharp_type_names_.begin(), csharp_type_names_.end());
}

std::string Translation::legal_name(std::string_view csharp_name) const {
    const std::string name = lower::unescaped(csharp_name);
    return is_reserved(name) || csharp_type_names_.contains(name) ? other_name(name) : name;
}

std::string Translation::other_name(const std::string& name) const {
    const auto [other, is_new] = other_names_.try_emplace(name);
    if (is_new) {
        unusable_names_.insert(name);
        other->second = take_name(marked_name(name), unusable_names_);
    }
    return other->second;
}

std::string Translation::new_name(const std::string& wanted) {
    const bool is_a_members = std::ranges::contains(script.members, wanted, &Member::name);
    const std::string legal = legal_name(wanted);
    const std::string name = is_a_members ? other_name(legal) : legal;
    return *global_names_.insert(numbered_name(name, global_names_)).first;
}

std::string Translation::numbered_name(const std::string& wanted,
                                       const std::set<std::string>& taken) const {
    if (!taken.contains(wanted)) return wanted;
    std::set<std::string> unusable = taken;
    unusable.insert(csharp_names_.begin(), csharp_names_.end());
    return take_name(wanted, unusable);
}

std::string Translation::name_of(MemberId id) {
    if (const auto known = member_names_.find(id); known != member_names_.end())
        return known->second;
    const Member& it = member(id);
    const std::string owner = class_name(it.owner);
    if (!it.type_arguments.empty()) refuse("the generic method " + it.name);

    std::string name;
    if (it.is_constructor()) {
        name = owner;
    } else if (it.overrides && member(*it.overrides).is_users) {
        name = name_of(*it.overrides);
    } else {
        // A getter goes by the name of its property. A field `name` would hide the object's own.
        const std::string plain = it.name.substr(it.name.starts_with("get_") ? 4 : 0);
        name = name_among_overloads(id, plain == "name" && type(it.owner).is_unity_object()
                                            ? other_name(plain)
                                            : legal_name(plain));
    }
    members_.push_back(id);
    return member_names_[id] = name;
}

std::string Translation::qualified_name(MemberId id) {
    const std::string name = name_of(id);
    return class_name(member(id).owner) + "::" + name;
}

std::string Translation::name_among_overloads(MemberId id, const std::string& plain) const {
    const auto signature = [&](MemberId of) {
        return member(of).parameters | std::views::transform([](const Member::Parameter& it) {
                   return std::tuple{it.type, it.is_by_reference, it.is_in};
               });
    };
    std::set<std::string> taken;
    // The engine finds a message by its name, so no overload may have that.
    if (is_message(plain) && !member(id).parameters.empty()) taken.insert(plain);
    for (const auto& [other, name] : member_names_) {
        if (are_related(member(other).owner, member(id).owner) &&
            !(member(other).name == member(id).name &&
              std::ranges::equal(signature(other), signature(id))))
            taken.insert(name);
    }
    return numbered_name(plain, taken);
}

bool Translation::are_related(TypeId a, TypeId b) const {
    return std::ranges::contains(script.lineage(a), b) ||
           std::ranges::contains(script.lineage(b), a);
}

} // namespace tracecmp::port
