#include "tools/lower/spell.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/lower/members.hpp"
#include "tools/lower/names.hpp"

namespace tracecmp::lower {
namespace {

template <class... Cases> struct Overloaded : Cases... {
    using Cases::operator()...;
};

} // namespace

std::string Speller::text_of(const Expression& expression, int indent) {
    const Overloaded spell{
        [](const std::string& text) { return text; },
        [&](const Use& use) { return storage_of(use.variable); },
        [&](const Receiver& implied) { return receiver(implied.self); },
        [&](const BaseMember& member) { return base_member(member); },
        [&](const OutVariable& out) { return declaration_of(out.variable); },
        [&](const PatternVariable& it) { return method_.variables[it.variable].name; },
        [&](const PatternBegin& it) { return std::string{are_on_stack(it.variables) ? "" : "("}; },
        [&](const PatternEnd& it) { return copies_of(it); },
        [](const LambdaBegin&) { return std::string{}; },
        [](const LambdaEnd&) { return std::string{}; },
        [&](const LocalFunctionUse& use) { return local_function(use); },
        [&](const GeneratedName& it) { return name(it.text, it.is_own); },
        [&](const LibraryName& it) {
            return suffix_ ? fmt::format("global::{}.{}", it.name_space, it.name) : it.name;
        },
        [](const Phrase& it) { return it.csharp; },
        [&](const LineBreak& it) { return fmt::format("\n{:{}}", "", indent + it.indent); }};
    std::string text;
    for (const Piece& piece : expression.pieces) text += std::visit(spell, piece);
    return text;
}

std::string Speller::storage_of(VariableId variable) const {
    const Variable& it = method_.variables[variable];
    if (it.is_on_stack()) return name(it.name);
    return (it.owner ? receiver(*it.owner) : "") + name(it.field);
}

std::string Speller::declaration_of(VariableId variable) {
    const Variable& it = method_.variables[variable];
    if (!it.is_on_stack()) return storage_of(variable);
    const std::string type = it.type.name.empty() ? "var" : text_of(name_of(it.type));
    return fmt::format("{}{} {}", it.modifiers, type, name(it.name));
}

std::string Speller::name(const std::string& generated, bool is_own) const {
    if (!suffix_ || (!is_own && !generated.contains('<'))) return generated;
    std::string legal = generated;
    std::ranges::replace_if(
        legal, [](char letter) { return std::string_view{"<>$|.,-@ []?():*"}.contains(letter); },
        '_');
    return legal + *suffix_;
}

/// `this.` goes without saying.
std::string Speller::receiver(VariableId object) const {
    const Variable& it = method_.variables[object];
    return it.kind == Variable::Kind::self && it.is_on_stack() ? "" : storage_of(object) + '.';
}

std::string Speller::base_member(const BaseMember& member) {
    if (method_.variables[member.self].is_on_stack()) return "base." + member.name;
    wrappers_used_.insert(member.wrapper);
    return receiver(member.self) + name(names::base_wrapper(member.wrapper));
}

// `(x = y) is var _` is always true, which lets an assignment stand in a condition:
//
//     (hit is Enemy e && (<e>5__2 = e) is var _)
std::string Speller::copies_of(const PatternEnd& pattern) const {
    if (are_on_stack(pattern.variables)) return "";
    std::string text;
    for (const VariableId id : pattern.variables) {
        const Variable& variable = method_.variables[id];
        if (variable.is_on_stack()) continue;
        const std::string copy = fmt::format("({} = {}) is var _", storage_of(id), variable.name);
        text += pattern.is_negated ? fmt::format(" || !({})", copy) : " && " + copy;
    }
    return text + ')';
}

bool Speller::are_on_stack(const std::vector<VariableId>& variables) const {
    return std::ranges::all_of(variables,
                               [&](VariableId id) { return method_.variables[id].is_on_stack(); });
}

std::string Speller::local_function(const LocalFunctionUse& use) const {
    return method_.functions[use.function].name + TypeParameters{use.type_arguments}.list() +
           (use.delegate_type.empty() ? "(" : "");
}

} // namespace tracecmp::lower
