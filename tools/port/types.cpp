// From a C# type to its C++ spelling.

#include <fmt/format.h>

#include "tools/port/names.hpp"
#include "tools/port/spellings.hpp"
#include "tools/port/translation.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::port {

std::string Translation::spelling(TypeId id) {
    const std::string name = class_name(id);
    return is_held_by_ref(id) ? "Ref<" + name + '>' : name;
}

std::string Translation::result_spelling(TypeId id) {
    if (is_machine() || !is_coroutine(id)) return spelling(id);
    return variant == Variant::awaitable ? "Task" : "std::generator<Wait>";
}

std::string Translation::class_name(TypeId id) {
    const Type& it = type(id);
    switch (it.kind) {
    case Type::Kind::array: return "Array<" + spelling(it.arguments.front()) + '>';
    case Type::Kind::delegate: return delegate_spelling(it);
    default: return it.is_users ? users_class_name(id) : library_class_name(id);
    }
}

bool Translation::is_held_by_ref(TypeId id) const {
    const Type& it = type(id);
    if (it.is_unity_object()) return true;
    if (it.is_users) return it.kind == Type::Kind::plain_class;
    const TypeSpelling* known = type_spelling(it.name, it.arguments.size());
    return known != nullptr && (known->holding == Holding::by_ref ||
                                (is_machine() && known->holding != Holding::by_value));
}

bool Translation::is_instruction(TypeId id) const {
    const TypeSpelling* known = type_spelling(type(id).name, 0);
    return !type(id).is_users && known != nullptr && known->holding == Holding::instruction;
}

bool Translation::is_coroutine(TypeId id) const {
    return type(id).is("IEnumerator") && type(id).arguments.empty();
}

std::string Translation::users_class_name(TypeId id) {
    const Type& it = type(id);
    // `class ScoreEvent : UnityEvent<int> { }` is only there so that the inspector shows it.
    if (it.base && type(*it.base).is("UnityEvent")) return class_name(*it.base);

    const bool has_usual_base = !it.base || it.kind == Type::Kind::enumeration ||
                                type(*it.base).is_users || type(*it.base).is("object") ||
                                type(*it.base).is("MonoBehaviour");
    if (it.kind == Type::Kind::other) {
        refuse(it.enumerators.empty() ? "the interface or type parameter " + it.name
                                      : "the [Flags] enum " + it.name);
    } else if (!it.arguments.empty()) {
        refuse("the generic type " + it.name);
    } else if (!it.refusal.empty()) {
        refuse(fmt::format("{}, {}", it.name, it.refusal));
    } else if (!has_usual_base) {
        refuse(fmt::format("{}, which derives from {}", it.name, type(*it.base).name));
    } else {
        return take_type(id);
    }
    return it.name;
}

std::string Translation::library_class_name(TypeId id) {
    const Type& it = type(id);
    if (has_resumables_ && is_coroutine(id)) return "Resumable";
    if (const TypeSpelling* known = type_spelling(it.name, it.arguments.size())) {
        std::string name{is_machine() && !known->machine.empty() ? known->machine : known->cpp};
        replace_all(name, "$*", listed_spellings(it.arguments));
        return name;
    }
    if (it.kind == Type::Kind::enumeration) return take_type(id);
    if (it.is_unity_object()) {
        kinds_.insert(fmt::format("using {0} = {1}Kind<\"{0}\">;", it.name,
                                  it.kind == Type::Kind::component ? "Component" : "Asset"));
    } else {
        refuse(it.name == "Nullable" ? "a nullable " + type(it.arguments.front()).name
                                     : "the type " + it.name);
    }
    return it.name;
}

std::string Translation::delegate_spelling(const Type& type) {
    const std::string parameters =
        listed_spellings({type.arguments.begin(), type.arguments.end() - 1});
    const std::string result = spelling(type.arguments.back());
    return result == "void" ? "Action<" + parameters + '>'
                            : fmt::format("Delegate<{}({})>", result, parameters);
}

std::string Translation::listed_spellings(const std::vector<TypeId>& ids) {
    return joined(mapped(ids, [&](TypeId id) { return spelling(id); }), ", ");
}

/// A nested type moves out of its class, so two may come to have one name.
std::string Translation::take_type(TypeId id) {
    if (const auto known = type_names_.find(id); known != type_names_.end()) return known->second;
    const Type& it = type(id);
    if (it.base && type(*it.base).is_users) class_name(*it.base);
    const bool is_the_librarys = is_reserved(it.name) || type_spelling(it.name, 0) != nullptr;
    types_.push_back(id);
    return type_names_[id] =
               take_name(is_the_librarys ? other_name(it.name) : it.name, global_names_);
}

} // namespace tracecmp::port
