// Fields, properties and methods: the user's own, those in the table of spellings, and those that
// the stand-in only logs.
#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "tools/port/expression_printer.hpp"
#include "tools/port/literals.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::port {
namespace {

/// Among a node's operands, a member's object comes before its arguments.
std::size_t first_argument(const Expression& node, const Member& member) {
    return node.operands.size() - member.parameters.size();
}

/// Defaults at the end are left to the C++ function, which has the same.
std::size_t written_arguments(const Expression& node, const Member& member) {
    std::size_t count = member.parameters.size();
    const auto is_default = [&](const Expression& it) {
        return it.is_implied && it.kind != Expression::Kind::array;
    };
    while (count > 0 && is_default(node.operands[first_argument(node, member) + count - 1]))
        --count;
    return count;
}

bool is_one_of_several_constructors(const Script& script, const Member& member) {
    const auto is_like_it = [&](const Member& it) {
        return it.kind == member.kind && it.owner == member.owner &&
               it.parameters.size() == member.parameters.size();
    };
    return member.is_constructor() && std::ranges::count_if(script.members, is_like_it) > 1;
}

} // namespace

Code ExpressionPrinter::users_member(const Expression& node) {
    const Member& member = member_of(node);
    if (member.is_field()) {
        const std::string name = translation_.name_of(*node.member);
        return {access(node, member) + name, Precedence::primary,
                /*has_other_type=*/member.constant && type_of(node).is("string")};
    }
    if (member.kind != Member::Kind::property) return users_call(node, *node.member, nullptr);
    return member.getter ? users_call(node, *member.getter, nullptr)
                         : refused("the event " + member.name + ", which has accessors");
}

Code ExpressionPrinter::users_call(const Expression& node, MemberId callee, const Code* assigned) {
    const Member& member = translation_.member(callee);
    const std::string name = translation_.name_of(callee);
    const bool has_object = !member.is_static && !member.is_constructor();
    if (assigned == nullptr) keep_order_of_call(node);
    const std::string before =
        has_object || member.is_static ? access(node, member) : std::string{};
    std::vector<Code> arguments;
    for (const Expression& operand : node.operands | std::views::drop(has_object ? 1 : 0)) {
        // Constructors have no names to number, so only their types can tell one from another.
        const bool is_exact = is_one_of_several_constructors(translation_.script, member) &&
                              passing_of(node, operand) == Passing::by_value;
        arguments.push_back(is_exact ? exact(operand) : passed(node, operand));
    }
    if (assigned != nullptr) arguments.push_back(*assigned);

    if (member.kind != Member::Kind::constructor) {
        Code printed = call(before + name, arguments);
        printed.has_other_type = translation_.is_coroutine(node.type);
        return printed;
    }
    if (type_of(node).is_unity_object()) return refused("`new` of the script " + name);
    return translation_.is_held_by_ref(node.type) ? call("make<" + name + '>', arguments)
                                                  : braced(name, arguments);
}

Code ExpressionPrinter::library_member(const Expression& node, const Code* assigned) {
    const Member& member = member_of(node);
    const Type& owner = translation_.type(member.owner);
    if (std::optional<Code> text = text_method(node)) return std::move(*text);
    if (node.named) return call_by_name(node);
    check_search(node);

    const auto pattern = member_spelling(translation_.script, member,
                                         assigned != nullptr ? Access::assign : Access::use,
                                         translation_.is_machine());
    Code printed;
    if (pattern) {
        printed = expand_pattern(*pattern, node, assigned);
    } else if (member.logged_arguments || member.unset_value) {
        printed = logged_member(node, assigned);
    } else if (node.constant) {
        return constant(node.type, *node.constant);
    } else if (owner.is("MonoBehaviour") && !member.parameters.empty() &&
               member.parameters.front().name == "methodName") {
        return refused(member.name + " with a name that is no constant, or not that of one method");
    } else {
        for (const Expression& operand : node.operands)
            print(unboxed(translation_.script, operand));
        return refused(member.is_constructor()
                           ? "`new " + owner.name + '`'
                           : fmt::format("{}{}.{}", assigned != nullptr ? "to set " : "",
                                         owner.name, member.name));
    }
    // Many give a view of a string, a wait of one kind, or a Ref to the class behind a kind.
    const Type& type = type_of(node);
    printed.has_other_type =
        (type.is("string") && (!owner.is("string") || member.is_static)) ||
        translation_.is_instruction(node.type) ||
        (type.is_unity_object() && !type.is("Transform") && !type.is("GameObject"));
    return printed;
}

//     source->call("Play")         source->set("pitch", 2.0f)         source->get("pitch", 1.0f)
Code ExpressionPrinter::logged_member(const Expression& node, const Code* assigned) {
    const Member& member = member_of(node);
    const std::string& owner = translation_.type(member.owner).name;
    const std::string object = member.is_static ? "settings(\"" + owner + "\")->" : "$.";
    if (assigned != nullptr)
        return expand_pattern(fmt::format("{}set(\"{}\", $v)", object, member.name), node,
                              assigned);
    if (member.logged_arguments) {
        std::string pattern = member.is_static
                                  ? fmt::format("log_call(\"{}.{}\"", owner, member.name)
                                  : fmt::format("$.call(\"{}\"", member.name);
        for (const std::size_t index : *member.logged_arguments)
            pattern += fmt::format(", ${}", index + 1);
        return expand_pattern(pattern + ")$_", node, nullptr);
    }

    const std::vector<std::string>& parts = *member.unset_value;
    std::vector<Code> values = mapped(parts, [&](const std::string& part) {
        return parts.size() > 1 ? plain(number_literal({.name = "float"}, part))
                                : constant(node.type, part);
    });
    if (parts.size() > 1 || values.front().has_other_type)
        values = {braced(translation_.spelling(node.type), values)};
    return expand_pattern(fmt::format("{}get(\"{}\", $v)$_", object, member.name), node,
                          values.data());
}

//     StartCoroutine("Fade", 2f)     start_coroutine(Fade(2.0f), "Fade")
//     Invoke("Hide", 2f)             invoke("Hide", {Ref{this}, &Door::Hide}, 2.0f)
Code ExpressionPrinter::call_by_name(const Expression& node) {
    const Member& member = member_of(node);
    const Member& method = translation_.member(*node.named);
    const Expression& object = node.operands.front();
    const Code csharp_name = plain(string_literal(method.name));
    spill_unless_plain(object);
    keep_order_of_call(node);

    if (member.name != "StartCoroutine") {
        if (method.is_static || !method.parameters.empty() ||
            !translation_.type(method.type).is("void"))
            return refused(member.name + " of a method that is not `void " + method.name + "()`");
        const std::string pointer = '&' + translation_.qualified_name(method.id);
        std::vector arguments{csharp_name, braced("", {print(object), plain(pointer)})};
        for (std::size_t i = 1; i < member.parameters.size(); ++i)
            arguments.push_back(enclosed([&] { return argument(node, i); }));
        return call(access(node, member) + "invoke", arguments);
    }

    std::vector<Code> arguments;
    const Expression& value = unboxed(translation_.script, node.operands.back());
    const bool has_value = node.operands.size() == 3 && method.parameters.size() == 1 &&
                           value.type == method.parameters.front().type;
    if (!translation_.is_coroutine(method.type) || (!has_value && !method.parameters.empty()))
        return refused("StartCoroutine of " + method.name + " by its name, with these arguments");
    if (has_value) arguments.push_back(print(value));
    const Code body = call(access(node, method) + translation_.name_of(*node.named), arguments);
    Code started = call(access(node, member) + "start_coroutine", {body, csharp_name});
    started.has_other_type = true;
    return started;
}

/// spellings.hpp explains the holes.
Code ExpressionPrinter::expand_pattern(std::string_view pattern, const Expression& node,
                                       const Code* assigned) {
    const Member& member = member_of(node);
    const std::size_t written = written_arguments(node, member);
    // What stands between braces is evaluated in order.
    const bool is_in_braces = pattern.ends_with("{$*}");
    if (assigned == nullptr && !is_in_braces) keep_order_of_call(node);

    std::set<std::size_t> named;
    std::string text;
    bool may_lose_arguments = false;
    while (pattern.contains('$')) {
        const std::size_t at = pattern.find('$');
        if (at > 0) text += pattern.substr(0, at);
        const char hole = pattern[at + 1];
        pattern.remove_prefix(at + 2);
        switch (hole) {
        case '0': text += exact(node.operands.front()).as(Precedence::primary); break;
        case '.': text += access(node, member); break;
        case 'v': text += assigned->text; break;
        case 'T': text += translation_.class_name(member.type_arguments.at(0)); break;
        case 'R': text += translation_.class_name(node.type); break;
        case '_': may_lose_arguments = true; break;
        case '*':
            text += all_arguments(node, is_in_braces);
            for (std::size_t i = 0; i < written; ++i) named.insert(i);
            break;
        default:
            const bool has_form = std::isdigit(hole) == 0;
            const auto index = static_cast<std::size_t>((has_form ? pattern[0] : hole) - '1');
            named.insert(index);
            text += numbered(node, hole, index);
            pattern.remove_prefix(has_form ? 1 : 0);
        }
    }
    for (std::size_t i = 0; i < written; ++i) {
        if (!named.contains(i)) drop_argument(node, i, may_lose_arguments);
    }
    return {text.append(pattern)};
}

std::string ExpressionPrinter::all_arguments(const Expression& node, bool is_in_braces) {
    std::string text;
    for (std::size_t i = 0; i < written_arguments(node, member_of(node)); ++i) {
        const auto print_it = [&] { return argument(node, i); };
        text += (i > 0 ? ", " : "") + (is_in_braces ? enclosed(print_it) : print_it()).text;
    }
    return text;
}

std::string ExpressionPrinter::numbered(const Expression& node, char form, std::size_t index) {
    const Member& member = member_of(node);
    const Expression& operand = node.operands[first_argument(node, member) + index];
    if (form == 't') return text_part(operand).text;
    if (form == 'c' && !operand.constant)
        return refused(member.name + " with a variable name").text;
    if (form != 'i') return argument(node, index).text;
    if (operand.kind != Expression::Kind::array) return refused(member.name + " of an array").text;
    const auto items = mapped(operand.operands, [&](const Expression& it) { return enclosed(it); });
    return call("", items, "", "").text;
}

void ExpressionPrinter::drop_argument(const Expression& node, std::size_t index, bool may_be_lost) {
    const Member& member = member_of(node);
    const Expression& operand = node.operands[first_argument(node, member) + index];
    if (operand.is_implied) return;
    if (!may_be_lost || effects_.of(operand).changes_anything()) {
        translation_.refuse(
            fmt::format("the argument {} of {}", member.parameters[index].name, member.name));
    } else if (!operand.constant) {
        // It is still named, or its variable would seem to be unused.
        do_first(call("static_cast<void>", {print(unboxed(translation_.script, operand))}));
    }
}

Code ExpressionPrinter::method_group(const Expression& node) {
    const Member& method = member_of(node);
    if (!method.is_users) return refused(method.name + " as a delegate");
    std::vector<Code> parts;
    if (!method.is_static) parts.push_back(exact(node.operands.front()));
    parts.push_back(plain('&' + translation_.qualified_name(method.id)));
    return braced(translation_.spelling(node.type), parts);
}

Code ExpressionPrinter::argument(const Expression& node, std::size_t index) {
    const Member& member = member_of(node);
    const Expression& operand = node.operands[first_argument(node, member) + index];
    const Type& type = translation_.type(member.parameters[index].type);
    // SmoothDamp's last one is the time step, if it is not the frame's.
    if (type.is("Nullable") && member.name.starts_with("SmoothDamp"))
        return operand.is_implied ? plain("Time::delta_time()") : print(operand.operands.front());
    const bool takes_any_collection =
        type.is("IEnumerable") && translation_.type(member.owner).is_collection();
    if (takes_any_collection && operand.kind == Expression::Kind::conversion)
        return range_of(operand.operands.front());
    if (member.name == "Equals" && type.is("object"))
        return print(unboxed(translation_.script, operand));
    // A template cannot tell the type of a null.
    return operand.is_null() && member.logged_arguments ? exact(operand) : print(operand);
}

std::string ExpressionPrinter::access(const Expression& node, const Member& member) {
    const bool is_hidden = scope_.hides(member.name);
    if (member.is_static) {
        const bool is_in_scope = member.owner == scope_.member.owner && !is_hidden &&
                                 scope_.closures == Closures::as_written;
        return is_in_scope ? std::string{} : translation_.class_name(member.owner) + "::";
    }

    const Expression& object = node.operands.front();
    const bool is_copy = passing_of(node, object) == Passing::as_copy;
    if (object.kind == Expression::Kind::self && !is_copy) {
        const std::string before =
            is_hidden ? scope_.storage_of(object.id) + "->" : scope_.receiver(object.id);
        const bool is_base = object.hidden_member && member.is_users;
        return is_base ? before + translation_.class_name(member.owner) + "::" : before;
    }
    if (!translation_.is_held_by_ref(object.type))
        return (is_copy ? passed(node, object) : exact(object)).as(Precedence::primary) + ".";
    if (member.is_users && !member.is_field() && may_be_freed(object, node))
        return "Ref{" + print(object).text + "}->";
    return print(object).as(Precedence::primary) + "->";
}

//     Counter{Shots}.Inc()        A getter gives a copy, and Inc changes only that.
Code ExpressionPrinter::passed(const Expression& call, const Expression& operand) {
    using enum Expression::Kind;
    // To C++ these are new values already.
    const bool is_new =
        operand.constant || operand.kind == local_call || operand.kind == invocation ||
        operand.kind == initialized || operand.kind == default_value || operand.kind == unary ||
        operand.kind == binary || operand.kind == interpolation ||
        (operand.kind == conversion && operand.type != operand.operands.front().type) ||
        (operand.kind == member && member_of(operand).is_users && !member_of(operand).is_field());
    const bool needs_copy =
        passing_of(call, operand) == Passing::as_copy &&
        (!is_new || (spilled_.contains(&operand) && !type_of(operand).is_users));
    return needs_copy ? as_new(operand.type, unparenthesized(operand)) : print(operand);
}

Code ExpressionPrinter::self(const Expression& node) {
    const std::string pointer = scope_.storage_of(node.id);
    if (translation_.type(scope_.member.owner).kind == Type::Kind::structure)
        return {"*" + pointer, Precedence::unary};
    return {"Ref{" + pointer + "}"};
}

/// A collection searches with its items' Equals, and the library's only knows C#'s own.
void ExpressionPrinter::check_search(const Expression& node) {
    const Member& method = member_of(node);
    const Type& owner = translation_.type(method.owner);
    if (!owner.is_collection() ||
        (method.name != "Contains" && method.name != "IndexOf" && method.name != "Remove"))
        return;
    const TypeId item = owner.arguments.front();
    for (const Type& type : translation_.script.types) {
        const bool has_own_equals = type.defines_equality || type.kind == Type::Kind::structure;
        if (type.is_users && has_own_equals && translation_.are_related(type.id, item))
            translation_.refuse(fmt::format("{}.{}, which calls the Equals of {}", owner.name,
                                            method.name, type.name));
    }
}

} // namespace tracecmp::port
