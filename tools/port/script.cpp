#include "tools/port/script.hpp"

#include <algorithm>
#include <array>

#include "tools/lower/read_tree.hpp"
#include "tools/lower/walk.hpp"

namespace tracecmp::port {
namespace {

using lower::each_of;
using lower::if_there;
using lower::one_of;
using lower::read_id;
using lower::read_text;
using trace::Json;

Place read_place(const Json& json) {
    return {json.value("file", std::size_t{}), json.value("line", 0), json.value("name_line", 0),
            json.value("last_line", 0)};
}

Type read_type(const Json& json) {
    const auto read_enumerator = [](const Json& it) {
        return Type::Enumerator{it["name"], it["value"]};
    };
    return {.kind = one_of<Type::Kind>(json["kind"], {"array", "enum", "delegate", "struct",
                                                      "component", "asset", "class", "other"}),
            .name = json["name"],
            .identity = json["identity"],
            .arguments = each_of(json, "arguments", read_id),
            .base = if_there(json, "base", read_id),
            .enumerators = each_of(json, "enumerators", read_enumerator),
            .is_users = json.value("user", false),
            .is_static = json.value("static", false),
            .is_abstract = json.value("abstract", false),
            .defines_equality = json.value("defines_equality", false),
            .execution_order =
                if_there(json, "execution_order", [](const Json& it) { return it.get<int>(); }),
            .refusal = json.value("refusal", ""),
            .place = read_place(json)};
}

Member read_member(const Json& json) {
    const auto read_parameter = [](const Json& it) {
        return Member::Parameter{it["name"], it["type"], it["by_reference"], it["in"]};
    };
    Member member{
        .kind = one_of<Member::Kind>(json["kind"], {"field", "property", "method", "constructor"}),
        .name = json["name"],
        .owner = json["owner"],
        .type = json["type"],
        .parameters = each_of(json, "parameters", read_parameter),
        .type_arguments = each_of(json, "type_arguments", read_id),
        .is_static = json["static"],
        .constant = if_there(json, "constant", read_text),
        .is_users = json.value("user", false),
        .is_virtual = json.value("virtual", false),
        .is_readonly = json.value("readonly", false),
        .place = read_place(json),
        .ordinal = json.value("ordinal", 0),
        .hook = one_of<Member::Hook>(json.value("hook", Json("none")),
                                     {"none", "ModuleInitializer", "SubsystemRegistration",
                                      "AfterAssembliesLoaded", "BeforeSplashScreen",
                                      "BeforeSceneLoad", "AfterSceneLoad", "OnAfterDeserialize"}),
        .overrides = if_there(json, "overrides", read_id),
        .getter = if_there(json, "getter", read_id),
        .setter = if_there(json, "setter", read_id)};
    if (json.contains("body")) {
        member.refusal = json["body"].value("refusal", "");
        if (member.refusal.empty()) member.body = lower::read_method(json["body"], {});
    }
    if (json.contains("logged")) {
        const Json& logged = json["logged"];
        if (logged.contains("unset")) member.unset_value = each_of(logged, "unset", read_text);
        if (logged.contains("arguments"))
            member.logged_arguments = each_of(logged, "arguments", read_id);
    }
    return member;
}

Script::File read_source_file(const Json& json) {
    return {json["path"], each_of(json, "comments", [](const Json& it) {
                return Comment{it["line"], if_there(it, "text", read_text),
                               it.value("trails", false)};
            })};
}

/// To C#, the enumerator of a Transform is a plain IEnumerator, as a coroutine is, and each child
/// needs a cast. The library has a class for it, and one for the enumerator of an IEnumerable.
void name_enumerator(lower::Foreach& loop, Script& script) {
    const Type collection = script.types[loop.collection.type];
    const bool has_children = collection.kind == Type::Kind::component;
    if (!has_children && !collection.is("IEnumerable")) return;
    loop.type.id = script.types.size();
    script.types.push_back(
        {.id = loop.type.id,
         .name = has_children ? "Transform.Enumerator" : "IEnumerable.Enumerator",
         .arguments = collection.arguments});

    auto* item = loop.iteration.statements.back().as<lower::Declare>();
    if (has_children && item != nullptr && script.types[item->value->type].is("Transform"))
        item->value = Expression{Expression::Kind::subject, item->value->type};
}

} // namespace

bool Type::is_whole() const {
    constexpr auto names = std::to_array<std::string_view>(
        {"int", "long", "uint", "ulong", "short", "ushort", "byte", "sbyte", "char"});
    return !is_users && std::ranges::contains(names, name);
}

std::span<const lower::Function> Member::functions() const {
    return body ? body->functions : std::span<const lower::Function>{};
}

const Expression* Member::initializer() const {
    const Expression* only = nullptr;
    if (body) each_root(body->functions.front().body, [&](const Expression& it) { only = &it; });
    return only;
}

bool Script::has_catch() const {
    for (const Member& member : members) {
        for (const lower::Function& function : member.functions()) {
            if (any_statement(function.body, std::mem_fn(&lower::Statement::is<lower::Catch>)))
                return true;
        }
    }
    return false;
}

std::vector<TypeId> Script::lineage(TypeId type) const {
    std::vector<TypeId> all;
    for (std::optional at = type; at; at = types.at(*at).base) all.push_back(*at);
    return all;
}

const Member* Script::to_string_of(TypeId type) const {
    const auto found = std::ranges::find_if(members, [&](const Member& it) {
        return it.owner == type && it.is_users && it.name == "ToString" && it.overrides;
    });
    return found != members.end() ? &*found : nullptr;
}

Script read_script(const Json& json) {
    Script script{each_of(json, "files", read_source_file), each_of(json, "types", read_type),
                  each_of(json, "members", read_member)};
    for (TypeId id = 0; Type& type : script.types) type.id = id++;
    for (MemberId id = 0; Member& member : script.members) {
        member.id = id++;
        if (!member.body) continue;
        for (lower::Function& function : member.body->functions) {
            lower::each_statement(function.body, [&](lower::Statement& statement) {
                if (auto* loop = statement.as<lower::Foreach>()) name_enumerator(*loop, script);
            });
        }
    }
    return script;
}

} // namespace tracecmp::port
