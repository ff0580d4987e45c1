// Prints expressions, names and types as C#. A node that has its author's text is printed as that,
// with its operands in the gaps. A variable is printed as wherever it lives by now.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

class Speller {
public:
    /// With a `suffix`, the text is legal C#. Each generated name then loses its illegal characters
    /// and gains the suffix, so that it can be compiled beside the method that it was made from.
    explicit Speller(const Method& tables, std::optional<std::string> suffix = {})
        : method{tables}, suffix_{std::move(suffix)} {}

    const Method& method;
    /// How far the current statement is indented, for an expression of several lines.
    int indent = 0;

    std::string text_of(const Expression& node);
    std::string list_of(std::span<const Expression> nodes);

    /// `x`, `<x>5__2` or `<>8__1.x`.
    [[nodiscard]] std::string storage_of(VariableId id) const;
    /// `int x` for a variable on the stack, and otherwise its field.
    [[nodiscard]] std::string declaration_of(VariableId id) const;
    [[nodiscard]] std::string name_of(const Name& name) const;
    [[nodiscard]] std::string name_of(const Type& type) const;
    /// The legal copy of a member needs another name, even if the member's own is legal.
    [[nodiscard]] std::string name_of(const Function& function) const;
    /// A class of .NET's, which the user's file may have no `using` for.
    [[nodiscard]] std::string library(std::string_view name_space, std::string_view name) const;

    /// The wrappers that the text so far has called, as members for the user's class.
    [[nodiscard]] std::vector<std::string> wrappers_used() const;

private:
    std::string unparenthesized(const Expression& node);
    std::string as_written(const Expression& node);
    /// For a node that has no text of its own.
    std::string composed(const Expression& node);
    /// In parentheses, unless it needs none anywhere.
    std::string primary(const Expression& node);
    /// For an operand of a comparison or of `&&`.
    std::string operand_of(const Expression& parent, const Expression& operand);
    std::string well_known(const Expression& node);
    std::string self(const Expression& node);
    std::string pattern_test(const Expression& node);
    std::string local_call(const Expression& node);
    [[nodiscard]] std::string method_of(const Expression& use) const;
    [[nodiscard]] std::string receiver(VariableId object) const;

    std::optional<std::string> suffix_;
    std::set<std::size_t> hidden_members_used_;
};

/// "<T, U>", or nothing.
std::string type_list(const std::vector<std::string>& names);

} // namespace tracecmp::lower
