#include "tools/port/expression_printer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/lower/csharp/spell.hpp"
#include "tools/port/literals.hpp"
#include "tools/support/mapped.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::port {

ExpressionPrinter::ExpressionPrinter(MethodScope& scope, Summaries& summaries,
                                     PrintLambda print_lambda)
    : translation_{scope.translation}, scope_{scope}, summaries_{summaries},
      effects_{translation_.script, scope.method, scope.uses, summaries},
      print_lambda_{std::move(print_lambda)} {}

Code ExpressionPrinter::root(const Expression& node, Role role, Statements* before) {
    if (node.line != 0) translation_.place.line = node.line;
    const auto print_it = [&] {
        switch (role) {
        case Role::value: return print(node);
        case Role::discarded: return discarded(node, /*may_be_statement=*/true);
        case Role::step: return discarded(node, /*may_be_statement=*/false);
        case Role::yielded: return yielded(unboxed(translation_.script, node));
        case Role::thrown:
            // C# converts it to Exception. In C++ that would slice it, and lose its type.
            return print(node.kind == Expression::Kind::conversion ? node.operands.front() : node);
        case Role::range: return range_of(node);
        }
        std::unreachable();
    };
    if (before == nullptr) return enclosed(print_it, role != Role::discarded && role != Role::step);
    // It may be a statement of a lambda, in the middle of another expression.
    Statements outer = std::exchange(before_, {});
    Code printed = print_it();
    *before = std::exchange(before_, std::move(outer));
    return printed;
}

Code ExpressionPrinter::print(const Expression& node) {
    Code printed = unparenthesized(node);
    if (!node.is_parenthesized || printed.precedence <= Precedence::unary) return printed;
    return {printed.as(Precedence::primary), Precedence::primary, printed.has_other_type};
}

Code ExpressionPrinter::unparenthesized(const Expression& node) {
    if (const auto spilled = spilled_.find(&node); spilled != spilled_.end())
        return spilled->second;
    const int outer_line = translation_.place.line;
    if (node.line != 0) translation_.place.line = node.line;
    Code printed = print_unspilled(node);
    translation_.place.line = outer_line;
    return printed;
}

Code ExpressionPrinter::print_unspilled(const Expression& node) {
    using enum Expression::Kind;
    if (is_untranslatable(node)) return refused(node);
    check_named_arguments(node);
    switch (node.kind) {
    case constant: return this->constant(node.type, *node.constant);
    case default_value: return plain(translation_.spelling(node.type) + "{}");
    case variable:
        if (scope_.is_shared(node.id)) return {'*' + scope_.storage_of(node.id), Precedence::unary};
        return {scope_.storage_of(node.id)};
    case discard: return temporary("ignored", node.type, std::nullopt, /*is_const=*/false);
    case self: return this->self(node);
    case subject: return subjects_.back();
    case member:
        return member_of(node).is_users ? users_member(node) : library_member(node, nullptr);
    case method_group: return this->method_group(node);
    case lambda: return this->lambda(node);
    case local_call: return this->local_call(node);
    case invocation: {
        keep_order(operands_of(node));
        const auto arguments = mapped(node.operands | std::views::drop(1),
                                      [&](const Expression& it) { return print(it); });
        return call(print(node.operands.front()).as(Precedence::primary), arguments);
    }
    case initialized: return this->initialized(node);
    case array: return collection_of(node.type, operands_of(node));
    case sized_array:
        return call(translation_.spelling(node.type) + "::sized", {print(node.operands[0])});
    case element:
        keep_order(operands_of(node));
        return call(print(node.operands[0]).as(Precedence::primary), {print(node.operands[1])}, "[",
                    "]");
    case interpolation: return concatenation(operands_of(node));
    case formatted: return formatted_part(node.operands.front(), node.text, node.width);
    case conversion: return this->conversion(node);
    case unary: return this->unary(node);
    case binary: return this->binary(node);
    case null_test:
        return {print(node.operands[0]).as(Precedence::unary) + " " + node.text + " nullptr",
                Precedence::equality};
    case conditional: return this->conditional(node);
    case choice: return this->choice(node);
    case coalesce: return this->coalesce(node);
    case if_not_null: return this->if_not_null(node, nullptr);
    case assignment: return this->assignment(node, /*is_value_used=*/true);
    case compound:
    case prefix:
    case postfix: return this->compound(node, Role::value);
    case pattern_test: return matches(node.operands[0], node.operands[1]);
    case well_known: return this->well_known(node);
    case new_closure:
        return call(
            "make<" + scope_.class_names.at(*scope_.method.closures[node.id].type.generated) + '>',
            {});
    case new_machine: return this->new_machine(node);
    default: std::unreachable();
    }
}

Code ExpressionPrinter::exact(const Expression& node) {
    Code printed = print(node);
    return printed.has_other_type ? as_new(node.type, printed) : printed;
}

//     [&] {
//         const int value = Next();
//         return value - Next();
//     }()
Code ExpressionPrinter::enclosed(const std::function<Code()>& print_it, bool has_value) {
    Statements outer = std::exchange(before_, {});
    Code printed = print_it();
    const Statements steps = std::exchange(before_, std::move(outer));
    if (steps.empty()) return printed;

    // The initializer of a static field has nothing to capture, and may not say that it does.
    const Member& member = scope_.member;
    const bool is_static_field = member.is_field() && member.is_static &&
                                 scope_.method.functions.size() == 1 && subjects_.empty();
    std::string text = is_static_field ? "[] {\n" : "[&] {\n";
    for (const std::string& step : steps) text += step + '\n';
    return {text + (has_value ? "return " : "") + printed.text + ";\n}()", Precedence::primary,
            printed.has_other_type};
}

Code ExpressionPrinter::discarded(const Expression& node, bool may_be_statement) {
    using enum Expression::Kind;
    if (node.kind == assignment && node.operands[0].kind == discard)
        return call("static_cast<void>", {print(node.operands[1])});
    if (node.kind == assignment) return this->assignment(node, /*is_value_used=*/false);
    if (node.kind >= compound && node.kind <= postfix)
        return this->compound(node, may_be_statement ? Role::discarded : Role::step);
    if (node.kind == if_not_null) {
        const Code test = test_subject(node.operands[0], &node.operands[1]);
        const Code action = enclosed([&] { return discarded(node.operands[1], false); }, false);
        subjects_.pop_back();
        return only_if(test, action, may_be_statement);
    }
    // C# lets a script drop any result. C++ warns of some, such as a coroutine that is not started.
    const bool is_usually_dropped =
        type_of(node).is("void") || type_of(node).is("Coroutine") || node.kind != member ||
        (member_of(node).is_users && !translation_.is_coroutine(node.type)) ||
        member_of(node).name == "Instantiate" || member_of(node).name == "Dequeue" ||
        member_of(node).name.starts_with("Remove");
    const Code printed = print(node);
    return is_usually_dropped ? printed : call("static_cast<void>", {printed});
}

Code ExpressionPrinter::only_if(const Code& test, const Code& action, bool may_be_statement) {
    if (may_be_statement) return {"if (" + test.text + ") " + action.text};
    return {test.text + " ? static_cast<void>(" + action.text + ") : void()",
            Precedence::assignment};
}

Code ExpressionPrinter::yielded(const Expression& value) {
    const Type& type = type_of(value);
    const bool is_new = value.kind == Expression::Kind::member && !member_of(value).is_field() &&
                        !translation_.type(member_of(value).owner).is_collection() &&
                        (!member_of(value).is_users || translation_.is_coroutine(value.type));
    if (value.is_null()) return plain(translation_.is_machine() ? "nullptr" : "next_frame()");
    if (translation_.is_instruction(value.type) || translation_.is_coroutine(value.type)) {
        const bool is_direct =
            translation_.is_machine() || is_new || value.kind == Expression::Kind::local_call;
        return is_direct ? print(value) : call("wait_for", {print(value)});
    }

    // Unity takes any other value to mean the next frame.
    if (!type.is_number() && !type.is("bool") && !type.is("AsyncOperation"))
        return is_untranslatable(value) ? refused(value) : refused("to yield a " + type.name);
    if (translation_.is_machine())
        return call(type.is("int") ? "box" : fmt::format("make<Ignored<\"{}\">>", type.name),
                    {print(value)});
    if (!value.constant) do_first(call("static_cast<void>", {print(value)}));
    return plain("next_frame()");
}

Code ExpressionPrinter::range_of(const Expression& collection) {
    const Type& type = type_of(collection);
    if (type.is("Transform") || type.is("RectTransform"))
        return braced("Children", {print(collection)});
    // A loop walks the String itself, which must not change under it.
    if (type.is("string")) {
        const bool is_steady =
            collection.kind == Expression::Kind::variable && effects_.of(collection).reads.empty();
        return is_steady ? print(collection) : braced("String", {print(collection)});
    }
    if (type.kind != Type::Kind::array && !type.is_collection() && !type.is("IEnumerable"))
        return refused("a foreach over a " + type.name);
    const std::string spelling = translation_.spelling(collection.type);
    // The object that it is a field of may be a temporary, which is gone when the loop begins.
    const Expression* object = object_of(collection);
    const bool is_in_a_temporary = collection.storage != Expression::Storage::none &&
                                   object != nullptr &&
                                   object->storage == Expression::Storage::none;
    return is_in_a_temporary ? braced(spelling, {print(collection)}) : print(collection);
}

Code ExpressionPrinter::constant(TypeId type, const std::string& value) {
    const Type& it = translation_.type(type);
    const bool is_narrow =
        it.is_whole() && (it.name.ends_with("byte") || it.name.ends_with("short"));
    const std::string text = constant_code(translation_, type, value);
    return {text, text.starts_with('-') ? Precedence::unary : Precedence::primary,
            /*has_other_type=*/value == "null" || it.is("string") || is_narrow};
}

Code ExpressionPrinter::initialized(const Expression& node) {
    const auto is_add = [&](const Expression& step) {
        return step.kind == Expression::Kind::member && step.operands.size() == 2;
    };
    const auto steps = node.operands | std::views::drop(1);
    if (type_of(node).is("List") && node.operands[0].operands.empty() &&
        std::ranges::all_of(steps, is_add))
        return collection_of(node.type,
                             mapped(steps, [](const Expression& add) { return &add.operands[1]; }));
    Code made = temporary("made", node.type, print(node.operands[0]), /*is_const=*/false);
    subjects_.push_back(made);
    for (const Expression& step : steps) do_first(discarded(step, /*may_be_statement=*/false));
    subjects_.pop_back();
    return made;
}

Code ExpressionPrinter::collection_of(TypeId type, const Nodes& items) {
    const auto printed = mapped(items, [&](const Expression* item) { return enclosed(*item); });
    return call(translation_.spelling(type) + "::of", {braced("", printed)});
}

Code ExpressionPrinter::refused(const std::string& what) {
    translation_.refuse(what);
    return plain("{}");
}

Code ExpressionPrinter::refused(const Expression& node) {
    if (node.kind == Expression::Kind::local_function)
        return refused("a local function as a delegate");
    if (node.kind == Expression::Kind::other && !node.text.empty()) return refused(node.text);
    return refused('`' + quoted(scope_.method, node) + '`');
}

/// The passes test for a constant with `is`, and that does have a translation.
bool ExpressionPrinter::is_untranslatable(const Expression& node) {
    using enum Expression::Kind;
    return node.kind == other || node.kind == tuple || node.kind == deconstruction ||
           node.kind == thrown || node.kind == pattern || node.kind == binding ||
           node.kind == local_function || (node.kind == pattern_test && node.written);
}

Code ExpressionPrinter::temporary(const std::string& name, TypeId type,
                                  const std::optional<Code>& value, bool is_const) {
    // A method of a struct of the user's is never const.
    const Type& it = translation_.type(type);
    is_const &= !it.is_users || it.kind != Type::Kind::structure;
    Code made{scope_.new_temporary(name)};
    do_first({fmt::format("{}{} {}{}", is_const ? "const " : "", translation_.spelling(type),
                          made.text, value ? " = " + value->text : "{}")});
    return made;
}

ExpressionPrinter::Nodes ExpressionPrinter::operands_of(const Expression& node) {
    return mapped(node.operands, [](const Expression& operand) { return &operand; });
}

std::string quoted(const lower::Method& method, Expression node) {
    node.is_parenthesized = false;
    std::string code = lower::Speller{method}.text_of(node);
    code.erase(std::min(code.find('\n'), code.size()));
    constexpr std::size_t longest = 50;
    if (code.size() <= longest) return code;
    std::size_t end = 0;
    while (end < longest - 3) end += first_code_point(std::string_view{code}.substr(end)).bytes;
    return code.substr(0, end) + "...";
}

} // namespace tracecmp::port
