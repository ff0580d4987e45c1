#include "tools/port/member_code.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lower/walk.hpp"
#include "tools/port/literals.hpp"
#include "tools/port/machines.hpp"

namespace tracecmp::port {
namespace {

/// Those before it and beside its name. For a method, those inside it are separate.
Comments comments_around(const Translation& translation, const Member& member) {
    return {translation.script.files[member.place.file].comments,
            member.place.line,
            member.place.name_line,
            {member.place.line}};
}

Comments comments_inside(const Translation& translation, const Member& member) {
    std::set<int> anchors;
    for (const lower::Function& function : member.body->functions)
        each_statement(function.body, [&](const lower::Statement& it) { anchors.insert(it.line); });
    return {translation.script.files[member.place.file].comments, member.place.name_line + 1,
            member.body->functions.front().last_line, anchors};
}

/// C# starts every field at zero. The library's classes see to that themselves.
std::string zero_of(const Type& type) {
    if (type.is("bool")) return " = false";
    if (type.is_number()) return " = " + number_literal(type, "0");
    return type.kind == Type::Kind::enumeration ? "{}" : "";
}

bool is_arithmetic_on_literals(const Script& script, const Term& term) {
    const bool is_operator = (term.kind == Term::Kind::unary || term.kind == Term::Kind::binary) &&
                             std::string_view{"+-*/"}.contains(term.text);
    return script.types[term.type].is_number() &&
           (is_operator || term.kind == Term::Kind::constant) &&
           std::ranges::all_of(term.operands, [&](const Term& it) {
               return is_arithmetic_on_literals(script, it);
           });
}

bool names_users_code(const Script& script, const Term& term) {
    return script.types[term.type].is_users || term.kind == Term::Kind::lambda ||
           (term.member && script.members[*term.member].is_users) ||
           std::ranges::any_of(term.operands,
                               [&](const Term& it) { return names_users_code(script, it); });
}

const Term* initializer_of(const Script& script, const Member& field) {
    const Term* only = nullptr;
    if (field.body) {
        each_root(script, field.body->functions.front().body,
                  [&](const Term& root, const lower::Statement& /*in*/) { only = &root; });
    }
    return only;
}

/// C++ initializes a static field before there is a scene.
void check_static_initializer(Translation& translation, MemberId id,
                              EffectFinder::Summaries& summaries) {
    const Effects& effects = effects_of_member(translation.script, id, summaries);
    const auto is_in_scene = [](const Effects::Store& it) {
        return it.first >= Effects::Kind::scene;
    };
    if (effects.is_unknown || std::ranges::any_of(effects.writes, is_in_scene))
        translation.refuse("a static field whose initializer needs the scene");
}

MemberCode field_code(Translation& translation, MemberId id, EffectFinder::Summaries& summaries) {
    const Member& field = translation.member(id);
    const Type& type = translation.type(field.type);
    std::string value = zero_of(type);
    const Term* initializer = initializer_of(translation.script, field);
    if (initializer != nullptr &&
        (!field.constant || is_arithmetic_on_literals(translation.script, *initializer))) {
        if (field.is_static) check_static_initializer(translation, id, summaries);
        const Rewritten rewritten = rewrite(translation, id, summaries);
        const lower::Statement& only = rewritten.method.functions.front().body.statements.back();
        Comments none;
        const BodyPrinter::GeneratedNames no_names;
        BodyPrinter printer{translation, field, rewritten, rewritten.method, no_names, none};
        value = " = " + printer.text_of(only.as<lower::Evaluate>()->expression);
    } else if (field.constant) {
        value = " = " + constant_code(translation, field.type, *field.constant);
    }

    std::string kind = translation.spelling(field.type);
    MemberCode code;
    if (field.constant && !type.is("KeyCode")) {
        kind = "static constexpr " + (type.is("string") ? "const char*" : kind);
    } else if (field.is_static && initializer != nullptr &&
               names_users_code(translation.script, *initializer)) {
        // Inside the class, what it names may not be declared or complete yet.
        code.definitions.add(fmt::format("{} {}::{}{};\n", kind,
                                         translation.class_name(field.owner),
                                         translation.name_of(id), std::exchange(value, {})),
                             field.place);
        kind = "static " + kind;
    } else if (field.is_static) {
        kind = "static inline " + kind;
    }

    Comments comments = comments_around(translation, field);
    comments.add_leading(field.place.line, code.declarations, /*with_blank_lines=*/false);
    const std::size_t first = code.declarations.size();
    code.declarations.add(fmt::format("{} {}{};", kind, translation.name_of(id), value),
                          field.place);
    comments.add_trailing(field.place.line, code.declarations[first]);
    return code;
}

Heading heading_of(Translation& translation, MemberId id) {
    const Member& method = translation.member(id);
    const bool overrides = method.overrides && translation.member(*method.overrides).is_users;
    const bool is_in_class = translation.type(method.owner).kind != Type::Kind::structure;
    Heading heading{.result = translation.result_spelling(method.type) + ' ',
                    .owner = translation.class_name(method.owner),
                    .name = translation.name_of(id),
                    .after = overrides ? " override" : ""};
    if (method.kind == Member::Kind::constructor) heading.result.clear();
    if (method.is_static) heading.before = "static ";
    if (method.is_virtual && !overrides && is_in_class) heading.before = "virtual ";
    return heading;
}

// An IEnumerable's body becomes a lambda, which the Sequence calls for each walk:
//
//     return {[this](int count) -> std::generator<int> { … }, count};
Lines body_as_written(const Translation& translation, const Member& member,
                      const Rewritten& rewritten, BodyPrinter& printer, FunctionId id) {
    const lower::Function& function = rewritten.method.functions[id];
    const bool keeps_alive = function.iterator && rewritten.uses.functions.at(id).uses_self &&
                             translation.type(member.owner).kind == Type::Kind::plain_class;
    Lines lines;
    if (!function.iterator || !function.iterator->is_enumerable) {
        if (keeps_alive) lines.add("const Ref keep_alive{this};");
        lines.add(printer.body_of(id));
        return lines;
    }
    std::string captures = rewritten.uses.functions.at(id).uses_self ? "this" : "";
    if (keeps_alive) captures += ", keep_alive = Ref{this}";
    lines.add(fmt::format("return {{[{}]({}) -> std::generator<{}> {{", captures,
                          printer.parameters_of(id, /*is_definition=*/true),
                          function.iterator->element.name));
    lines.add(printer.body_of(id));
    std::string arguments;
    if (rewritten.lifted_names.contains(id)) {
        for (const VariableId captured : rewritten.uses.functions.at(id).captures)
            arguments += ", " + printer.name_of(captured);
    }
    for (const VariableId parameter : function.parameters)
        arguments +=
            (rewritten.is_shared(parameter) ? ", given_" : ", ") + printer.name_of(parameter);
    lines.add('}' + arguments + "};");
    return lines;
}

MemberCode abstract_code(Translation& translation, MemberId id) {
    const Heading heading = heading_of(translation, id);
    std::vector<std::string> parameters;
    for (const Member::Parameter& parameter : translation.member(id).parameters)
        parameters.push_back(translation.spelling(parameter.type) +
                             (parameter.is_by_reference ? "&" : ""));
    MemberCode code;
    code.declarations.add(fmt::format("virtual {}{}({}) = 0;", heading.result, heading.name,
                                      fmt::join(parameters, ", ")),
                          translation.member(id).place);
    return code;
}

MemberCode method_code(Translation& translation, MemberId id, EffectFinder::Summaries& summaries) {
    const Member& method = translation.member(id);
    const Heading heading = heading_of(translation, id);
    const Rewritten rewritten = rewrite(translation, id, summaries);
    MemberCode code;
    // The passes and the printer take for granted that every statement has been written.
    if (!translation.refusals().empty()) return code;

    Comments around = comments_around(translation, method);
    Comments inside = comments_inside(translation, method);
    if (rewritten.closures == Closures::by_the_pass) {
        around.add_the_rest(code.definitions);
        add_machines(translation, method, rewritten, heading, inside, code);
        return code;
    }
    const BodyPrinter::GeneratedNames no_names;
    BodyPrinter printer{translation, method, rewritten, rewritten.method, no_names, inside};
    std::map<FunctionId, Lines> bodies{
        {0, body_as_written(translation, method, rewritten, printer, 0)}};
    for (const auto& [local, name] : rewritten.lifted_names)
        bodies[local] = body_as_written(translation, method, rewritten, printer, local);
    inside.add_the_rest(bodies[0]);

    around.add_the_rest(code.definitions);
    heading.define(printer, 0, bodies[0], code.declarations, code.definitions, method.place);
    for (const auto& [local, name] : rewritten.lifted_names) {
        const Heading lifted{rewritten.method.functions[local].return_type + ' ', heading.owner,
                             name, method.is_static ? "static " : ""};
        lifted.define(printer, local, bodies[local], code.declarations, code.definitions,
                      method.place);
    }
    return code;
}

} // namespace

void Heading::define(BodyPrinter& printer, FunctionId id, const Lines& body, Lines& declarations,
                     Lines& definitions, Place origin) const {
    declarations.add(fmt::format("{}{}{}({}){};", before, result, name,
                                 printer.parameters_of(id, /*is_definition=*/false), after),
                     origin);
    const std::string opening = fmt::format("{}{}::{}({}) {{", result, owner, name,
                                            printer.parameters_of(id, /*is_definition=*/true));
    constexpr std::size_t longest_joined = 97;
    if (body.empty()) {
        definitions.add(opening + '}', origin);
    } else if (body.size() == 1 && body.front().comment.empty() &&
               opening.size() + body.front().code.size() <= longest_joined) {
        definitions.add(fmt::format("{} {} }}", opening, body.front().code), body.front().origin);
    } else {
        definitions.add(opening, origin);
        definitions.add(body);
        definitions.add("}");
    }
    definitions.add_blank();
}

MemberCode translate_member(Translation& translation, MemberId id,
                            EffectFinder::Summaries& summaries) {
    const Member& member = translation.member(id);
    translation.place = {member.place.file, member.place.name_line};
    if (!member.refusal.empty()) {
        const bool has_name = member.kind != Member::Kind::constructor;
        translation.refuse(has_name ? fmt::format("{} ({})", member.name, member.refusal)
                                    : member.refusal);
        return {};
    }
    if (member.kind == Member::Kind::field) return field_code(translation, id, summaries);
    if (member.kind == Member::Kind::constructor && member.is_static) {
        translation.refuse("a static constructor");
        return {};
    }
    // In C++ a virtual call would not reach the derived class yet. And until `make` has its Ref,
    // the first other one to be dropped would free the object.
    if (member.kind == Member::Kind::constructor &&
        translation.type(member.owner).kind != Type::Kind::structure &&
        exposes_self(translation.script, id))
        translation.refuse("a constructor that passes `this` on, or calls a virtual method");
    if (member.body) return method_code(translation, id, summaries);
    // A constructor that its author did not write needs no code.
    if (member.kind == Member::Kind::constructor) return {};
    if (!member.is_virtual || member.name.starts_with("get_") || member.name.starts_with("set_"))
        translation.refuse(member.name + ", which has no body");
    return abstract_code(translation, id);
}

} // namespace tracecmp::port
