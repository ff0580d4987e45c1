#include "tools/port/member_code.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lower/walk.hpp"
#include "tools/port/literals.hpp"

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
    for (const lower::Function& function : member.functions())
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

bool is_arithmetic_on_literals(const Script& script, const Expression& node) {
    const bool is_operator =
        (node.kind == Expression::Kind::unary || node.kind == Expression::Kind::binary) &&
        std::string_view{"+-*/"}.contains(node.text);
    return script.types[node.type].is_number() &&
           (is_operator || node.kind == Expression::Kind::constant) &&
           std::ranges::all_of(node.operands, [&](const Expression& it) {
               return is_arithmetic_on_literals(script, it);
           });
}

bool names_users_code(const Script& script, const Expression& root) {
    return any_node(root, [&](const Expression& node) {
        return script.types[node.type].is_users || node.kind == Expression::Kind::lambda ||
               (node.member && script.members[*node.member].is_users);
    });
}

void check_initializer(Translation& translation, MemberId id, Summaries& summaries) {
    const Member& field = translation.member(id);
    const Effects& effects = summaries.of(id);
    if (field.is_static) {
        // C++ initializes a static field before there is a scene.
        if (effects.is_unknown || effects.needs_scene)
            translation.refuse("a static field whose initializer needs the scene");
        return;
    }
    // C# runs it before the base class's initializers and constructor, and C++ after them.
    Effects own = effects;
    Effects base = summaries.of_making_base(field.owner);
    for (Effects* each : {&own, &base}) {
        // Either may fill a new list, which the other cannot reach.
        const auto is_static = [&](const Effects::Store& it) {
            return it.first == Effects::Kind::field && translation.member(it.second).is_static;
        };
        if (std::ranges::any_of(each->reads, is_static)) continue;
        std::erase_if(each->writes, [&](const Effects::Store& it) {
            return it.first <= Effects::Kind::items && !is_static(it);
        });
    }
    if (own.disturbs(base) || base.disturbs(own))
        translation.refuse("an initializer that has to run before those of its base class");
}

/// Empty if the field starts at zero.
std::string initial_value(Translation& translation, MemberId id, Summaries& summaries) {
    const Member& field = translation.member(id);
    const Expression* initializer = field.initializer();
    if (field.constant &&
        (initializer == nullptr || !is_arithmetic_on_literals(translation.script, *initializer)))
        return constant_code(translation, field.type, *field.constant);
    if (initializer == nullptr) return "";

    check_initializer(translation, id, summaries);
    MethodScope scope{translation, id};
    Comments none;
    return BodyPrinter{scope, summaries, none}.text_of(*initializer);
}

MemberCode field_code(Translation& translation, MemberId id, Summaries& summaries,
                      const Statics& statics) {
    const Member& field = translation.member(id);
    const Type& type = translation.type(field.type);
    if (type.is_exception()) translation.refuse("a field that holds an exception");
    const std::string owner = translation.class_name(field.owner);
    const std::string name = translation.name_of(id);
    const Expression* initializer = field.initializer();
    const std::string initial = initial_value(translation, id, summaries);
    std::string value = initial.empty() ? zero_of(type) : " = " + initial;

    std::string kind = translation.spelling(field.type);
    MemberCode code;
    std::string turn;
    if (field.is_static && initializer != nullptr && statics.is_used_early(id)) {
        turn = translation.new_name("set_" + name);
        code.initializer.add(
            fmt::format("const InTurn {}::{}{{[] {{ {}{}; }}}};", owner, turn, name, value),
            field.place);
        value = zero_of(type);
        initializer = nullptr;
    }
    // Inside the class, what a static one names may not be declared or complete yet.
    const bool is_defined_later = initializer != nullptr
                                      ? names_users_code(translation.script, *initializer)
                                      : type.is_users && type.kind == Type::Kind::structure;
    if (field.constant && !type.is("KeyCode")) {
        const bool has_nul = type.is("string") && field.constant != "null" &&
                             bytes_of(*field.constant).contains('\0');
        if (type.is("string")) kind = has_nul ? "Text" : "const char*";
        kind = "static constexpr " + kind;
    } else if (field.is_static && is_defined_later) {
        (initializer != nullptr ? code.initializer : code.definitions)
            .add(fmt::format("{} {}::{}{};", kind, owner, name, std::exchange(value, {})),
                 field.place);
        kind = "static " + kind;
    } else if (field.is_static) {
        kind = "static inline " + kind;
    }

    Comments comments = comments_around(translation, field);
    comments.add_leading(field.place.line, code.declarations, /*with_blank_lines=*/false);
    const std::size_t first = code.declarations.size();
    code.declarations.add(fmt::format("{} {}{};", kind, name, value), field.place);
    comments.add_trailing(field.place.line, code.declarations[first]);
    if (!turn.empty()) code.declarations.add("static const InTurn " + turn + ';', field.place);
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
    if (method.is_constructor()) heading.result.clear();
    heading.is_const = method.is_readonly && !method.is_static && !heading.result.empty();
    if (method.is_static) heading.before = "static ";
    if (method.is_virtual && !overrides && is_in_class) heading.before = "virtual ";
    return heading;
}

/// Whether it is an iterator whose object would be freed if nothing else referred to it.
bool keeps_its_object(const MethodScope& scope, FunctionId id) {
    const TypeId owner = scope.member.owner;
    return scope.method.functions[id].iterator && scope.uses.functions.at(id).uses_self &&
           scope.translation.type(owner).kind == Type::Kind::plain_class &&
           owner != scope.translation.script_class;
}

/// Each of the function's parameters, after a comma.
std::string arguments_passed_on(const MethodScope& scope, FunctionId id) {
    std::string arguments;
    if (scope.is_lifted(id)) {
        for (const VariableId captured : scope.uses.functions.at(id).captures)
            arguments += ", " + scope.name_of(captured);
    }
    for (const VariableId parameter : scope.method.functions[id].parameters)
        arguments += ", " + scope.name_as_passed(parameter);
    return arguments;
}

// An IEnumerable's body becomes a lambda, which the Sequence calls for each walk:
//
//     return {[this](int count) -> std::generator<int> { … }, count};
Lines body_as_written(const MethodScope& scope, BodyPrinter& printer, FunctionId id) {
    const lower::Function& function = scope.method.functions[id];
    if (!function.iterator || !function.iterator->is_enumerable) return printer.body_of(id);
    Lines lines;
    std::string captures = scope.uses.functions.at(id).uses_self ? "this" : "";
    if (keeps_its_object(scope, id)) captures += ", keep_alive = Ref{this}";
    scope.translation.place.line = function.first_line;
    lines.add(fmt::format("return {{[{}]({}) -> std::generator<{}> {{", captures,
                          scope.parameters_of(id, /*is_definition=*/true),
                          scope.type_of(function.iterator->element)));
    lines.add(printer.body_of(id));
    lines.add('}' + arguments_passed_on(scope, id) + "};");
    return lines;
}

// A coroutine's body runs only once it is started, and by then its object may have been freed. But
// its parameters are copied at the call:
//
//     Task Tween::Run(float time) { return RunBody(Ref{this}, time); }
//     Task Tween::RunBody(Ref<Tween> /*keep_alive*/, float time) { … }
void define_as_written(const MethodScope& scope, FunctionId id, Heading heading, const Lines& body,
                       MemberCode& code) {
    if (keeps_its_object(scope, id) && !scope.method.functions[id].iterator->is_enumerable) {
        const Heading inner{.result = heading.result,
                            .owner = heading.owner,
                            .name = scope.translation.new_name(heading.name + "Body"),
                            .first_parameter = "Ref<" + heading.owner + "> /*keep_alive*/"};
        Lines call;
        call.add(
            fmt::format("return {}(Ref{{this}}{});", inner.name, arguments_passed_on(scope, id)));
        heading.define(scope, id, call, code.declarations, code.definitions);
        heading = inner;
    }
    heading.define(scope, id, body, code.declarations, code.definitions);
}

MemberCode abstract_code(Translation& translation, MemberId id) {
    const Heading heading = heading_of(translation, id);
    std::vector<std::string> parameters;
    for (const Member::Parameter& parameter : translation.member(id).parameters)
        parameters.push_back((parameter.is_in ? "const " : "") +
                             translation.spelling(parameter.type) +
                             (parameter.is_by_reference || parameter.is_in ? "&" : ""));
    MemberCode code;
    code.declarations.add(fmt::format("virtual {}{}({}) = 0;", heading.result, heading.name,
                                      fmt::join(parameters, ", ")),
                          translation.member(id).place);
    return code;
}

MemberCode method_code(Translation& translation, MemberId id, Summaries& summaries) {
    const Member& method = translation.member(id);
    const Heading heading = heading_of(translation, id);
    MethodScope scope{translation, id};
    Comments inside = comments_inside(translation, method);
    // Even for a machine it is printed as it was written, because that finds what has to be refused
    // in the author's own terms. A refusal would mean little after the passes.
    BodyPrinter printer{scope, summaries, inside};
    std::map<FunctionId, Lines> bodies{{0, body_as_written(scope, printer, 0)}};
    for (const auto& [local, name] : scope.function_names)
        bodies[local] = body_as_written(scope, printer, local);
    inside.add_the_rest(bodies[0]);

    MemberCode code;
    if (!translation.refusals().empty()) return code;
    comments_around(translation, method).add_the_rest(code.definitions);
    const auto is_iterator = [](const lower::Function& it) { return it.iterator.has_value(); };
    if (translation.is_machine() && std::ranges::any_of(scope.method.functions, is_iterator)) {
        inside = comments_inside(translation, method);
        add_machines(scope, summaries, heading, inside, code);
        return code;
    }
    define_as_written(scope, 0, heading, bodies[0], code);
    for (const auto& [local, name] : scope.function_names) {
        const Heading lifted{.result = scope.result_of(local) + ' ',
                             .owner = heading.owner,
                             .name = name,
                             .before = method.is_static ? "static " : "",
                             .is_const = heading.is_const};
        define_as_written(scope, local, lifted, bodies[local], code);
    }
    return code;
}

} // namespace

void Heading::define(const MethodScope& scope, FunctionId id, const Lines& body,
                     Lines& declarations, Lines& definitions) const {
    const Place& origin = scope.member.place;
    const auto signature = [&](bool is_definition) {
        const std::string own = scope.parameters_of(id, is_definition);
        return fmt::format("{}({}{}{}){}", name, first_parameter,
                           first_parameter.empty() || own.empty() ? "" : ", ", own,
                           is_const ? " const" : "");
    };
    declarations.add(before + result + signature(/*is_definition=*/false) + after + ';', origin);
    const std::string opening =
        fmt::format("{}{}::{} {{", result, owner, signature(/*is_definition=*/true));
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

MemberCode translate_member(Translation& translation, MemberId id, Summaries& summaries,
                            const Statics& statics) {
    const Member& member = translation.member(id);
    translation.place = {member.place.file, member.place.name_line};
    if (!member.refusal.empty()) {
        const bool has_name = !member.is_constructor();
        translation.refuse(has_name ? fmt::format("{} ({})", member.name, member.refusal)
                                    : member.refusal);
        return {};
    }
    if (member.is_field()) return field_code(translation, id, summaries, statics);
    if (member.is_constructor() && member.is_static) {
        translation.refuse("a static constructor");
        return {};
    }
    // In C++ a virtual call would not reach the derived class yet. And until `make` has its Ref,
    // the first other one to be dropped would free the object.
    if (member.is_constructor() && translation.type(member.owner).kind != Type::Kind::structure &&
        exposes_self(translation.script, id))
        translation.refuse("a constructor that passes `this` on, or calls a virtual method");
    if (member.body) return method_code(translation, id, summaries);
    // A constructor that its author did not write needs no code.
    if (member.is_constructor()) return {};
    if (!member.is_virtual || member.name.starts_with("get_") || member.name.starts_with("set_"))
        translation.refuse(member.name + ", which has no body");
    return abstract_code(translation, id);
}

} // namespace tracecmp::port
