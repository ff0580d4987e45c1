#include "tools/port/library_effects.hpp"

#include <algorithm>

namespace tracecmp::port {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::contains(names, name);
}

/// An object keeps its transform, and a component its object.
bool is_own_part(const Member& member) {
    return !member.is_users && (member.name == "transform" || member.name == "gameObject");
}

bool is_mere_arithmetic(const Type& owner, const Member& member) {
    return owner.kind == Type::Kind::structure || member.name.starts_with("op_") ||
           is_one_of(owner.name, {"string", "Math", "Mathf", "Array", "Environment"}) ||
           is_one_of(member.name, {"StringToHash", "PropertyToID"});
}

/// Whether it may throw for some argument, or for some state of its object.
bool checks_arguments(const Script& script, const Expression& node) {
    const Member& member = script.members[*node.member];
    const Type& owner = script.types[member.owner];
    if (member.name == "this[]")
        return owner.kind != Type::Kind::structure || !node.operands.back().constant;
    if (member.is_constructor())
        return !node.operands.empty() && (owner.is_collection() || owner.is("string"));
    if (owner.is("string")) return member.kind == Member::Kind::method && !member.is_static;
    if (owner.is("Math")) return member.name == "Abs" && script.types[member.type].is_whole();
    return is_one_of(member.name, {"AddRange", "Insert", "RemoveAt", "Dequeue", "Peek", "GetChild",
                                   "Instantiate", "StopCoroutine", "MoveKey", "RemoveKey"});
}

} // namespace

Effects effects_of_library(const Script& script, const Expression& node) {
    const Member& member = script.members[*node.member];
    const Type& owner = script.types[member.owner];
    const std::string& name = member.name;
    const bool is_constructor = member.is_constructor();
    if (is_mere_arithmetic(owner, member) || is_own_part(member)) return {};

    Effects effects;
    effects.needs_scene = owner.is_unity_object() ||
                          !(is_constructor || owner.is_collection() || owner.is("AnimationCurve"));
    for (const Expression& operand : node.operands) {
        if (owner.is_collection() && script.types[operand.type].is("IEnumerable")) {
            const bool is_converted = operand.kind == Expression::Kind::conversion;
            effects.add(effects_of_walking(
                script.types[(is_converted ? operand.operands[0] : operand).type]));
        }
    }

    // A script that is added wakes at once, and a List calls the lambda that it is given.
    effects.is_unknown |=
        is_one_of(name, {"StartCoroutine", "SetActive", "Invoke", "DestroyImmediate"}) ||
        (is_one_of(name, {"Instantiate", "AddComponent"}) && script.types[member.type].is_users) ||
        (owner.is("List") &&
         is_one_of(name, {"ForEach", "Find", "FindIndex", "Exists", "RemoveAll"}));
    // The clock and the keys stand still while a script runs.
    const bool is_steady = owner.is("Input") || (owner.is("Time") && name != "timeScale") ||
                           (is_constructor && !owner.is("GameObject"));
    if (owner.is("Random")) {
        effects.writes.insert(random_numbers);
    } else if (!is_steady) {
        const bool changes = script.types[member.type].is("void") || owner.is("PlayerPrefs") ||
                             is_one_of(name, {"Instantiate", "AddComponent", "Remove", "Dequeue",
                                              "AddKey", "MoveKey", "LoadSceneAsync"});
        (changes ? effects.writes : effects.reads)
            .insert(owner.is_collection() ? all_items : whole_scene);
    }
    return effects;
}

Effects effects_of_walking(const Type& collection) {
    return {.reads = {collection.is_unity_object() ? whole_scene : all_items},
            .failure = Effects::Failure::any,
            .is_unknown = collection.is("IEnumerable")};
}

Effects::Failure failure_of(const Script& script, const Expression& node) {
    using enum Expression::Kind;
    const auto any_if = [](bool fails) {
        return fails ? Effects::Failure::any : Effects::Failure::none;
    };
    if (node.kind == element) return Effects::Failure::any;
    if (node.kind == sized_array) return any_if(!node.operands.front().constant);
    if ((node.kind == binary || node.kind == compound) && (node.text == "/" || node.text == "%")) {
        const Expression& divisor = node.operands.back();
        return any_if(script.types[divisor.type].is_whole() &&
                      divisor.constant.value_or("-1") == "-1");
    }
    if (node.kind != member && node.kind != method_group) return Effects::Failure::none;

    const bool is_users = script.members[*node.member].is_users;
    if (!is_users && checks_arguments(script, node)) return Effects::Failure::any;
    const Expression* object = object_of(node);
    if (object == nullptr || !may_be_null(script, *object)) return Effects::Failure::none;
    // One of Unity's may also have been destroyed.
    return !is_users && script.types[object->type].is_unity_object()
               ? Effects::Failure::any
               : Effects::Failure::null_reference;
}

bool may_be_null(const Script& script, const Expression& node) {
    using enum Expression::Kind;
    const Type::Kind kind = script.types[node.type].kind;
    if (kind == Type::Kind::structure || kind == Type::Kind::enumeration) return false;
    if (node.constant) return node.is_null();
    if (node.kind == member) {
        const Member& named = script.members[*node.member];
        return !named.is_constructor() && !is_own_part(named);
    }
    return node.kind != self && node.kind != subject && node.kind != initialized &&
           node.kind != array && node.kind != sized_array && node.kind != interpolation;
}

} // namespace tracecmp::port
