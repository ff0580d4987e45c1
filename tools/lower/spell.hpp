// Pass 6, for expressions: each hole is filled with the place where its variable now lives.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

class Speller {
public:
    /// With a `suffix`, the text is legal C#. Each generated name then loses its illegal characters
    /// and gains the suffix, so that it can be compiled beside the method that it was made from.
    Speller(const Method& method, std::optional<std::string> suffix)
        : method_{method}, suffix_{std::move(suffix)} {}

    /// After a LineBreak, the text goes on `indent` spaces further in.
    std::string text_of(const Expression& expression, int indent = 0);

    /// `x`, `<x>5__2` or `<>8__1.x`.
    [[nodiscard]] std::string storage_of(VariableId variable) const;
    /// `int x` for a variable on the stack, and otherwise its field.
    std::string declaration_of(VariableId variable);
    [[nodiscard]] std::string name(const std::string& generated, bool is_own = false) const;

    /// Those of the method's base wrappers that the text so far has called.
    [[nodiscard]] const std::set<std::size_t>& wrappers_used() const { return wrappers_used_; }

private:
    [[nodiscard]] std::string receiver(VariableId object) const;
    [[nodiscard]] std::string copies_of(const PatternEnd& pattern) const;
    [[nodiscard]] bool are_on_stack(const std::vector<VariableId>& variables) const;
    [[nodiscard]] std::string local_function(const LocalFunctionUse& use) const;
    std::string base_member(const BaseMember& member);

    const Method& method_;
    std::optional<std::string> suffix_;
    std::set<std::size_t> wrappers_used_;
};

} // namespace tracecmp::lower
