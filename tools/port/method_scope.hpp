// What the variables, the functions and the generated classes of one member are called in C++, and
// where each variable lives.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tools/port/translation.hpp"
#include "tools/port/uses.hpp"

namespace tracecmp::port {

/// What becomes of a member's lambdas and local functions.
enum class Closures : std::uint8_t {
    /// A lambda stays one. A local function becomes a method that takes what it captured.
    as_written,
    /// The closures pass of tools/lower has seen to both, as Roslyn does.
    by_the_pass,
};

class MethodScope {
public:
    /// For the member's code as it was written. It takes in the types of that code's variables and
    /// functions, and refuses those that have no form in C++.
    MethodScope(Translation& of, MemberId id);
    /// For what the passes have made of the same code. `lowered` must outlive it.
    MethodScope(const MethodScope& written, const lower::Method& lowered);

    Translation& translation;
    const Member& member;
    const lower::Method& method;
    const Uses uses;
    const Closures closures;
    /// The method that each local function becomes, and each lambda that the pass has moved.
    std::map<FunctionId, std::string> function_names;
    std::map<lower::Name, std::string> class_names;
    /// Empty outside the class of a machine.
    std::map<lower::Name, std::string> machine_fields;

    /// Whether the variable is a Shared.
    [[nodiscard]] bool is_shared(VariableId id) const {
        return closures == Closures::as_written && uses.shared.contains(id);
    }
    /// Whether it is a local function that takes what it captured as parameters.
    [[nodiscard]] bool is_lifted(FunctionId id) const {
        return closures == Closures::as_written && function_names.contains(id);
    }
    /// Whether a variable has that name, and so hides a member that has it too.
    [[nodiscard]] bool hides(const std::string& name) const { return names_.own.contains(name); }

    /// Its own name, even if it lives in a field.
    [[nodiscard]] std::string name_of(VariableId id) const;
    /// A parameter that is shared is copied into its Shared, which takes its name.
    [[nodiscard]] std::string name_as_passed(VariableId parameter) const;
    /// `x`, or `captured->x`.
    [[nodiscard]] std::string storage_of(VariableId id) const;
    /// All that stands before the name of one of the object's members. `this->` goes without
    /// saying.
    [[nodiscard]] std::string receiver(VariableId object) const;
    [[nodiscard]] std::string closure_field_name(const lower::Name& field) const;
    std::string new_temporary(const std::string& wanted);

    [[nodiscard]] std::string type_of(const lower::Type& type) const;
    [[nodiscard]] std::string result_of(FunctionId id) const;
    /// The class that a function is a method of.
    [[nodiscard]] std::string owner_of(FunctionId id) const;
    /// `[[maybe_unused]] ` for one of the user's variables that is never read.
    [[nodiscard]] std::string_view attribute_of(VariableId id) const;
    /// `int count, float speed`. A lifted function's begin with what it captures.
    [[nodiscard]] std::string parameters_of(FunctionId id, bool is_definition) const;

private:
    void take_function(FunctionId id);
    /// A local of a state machine must not hide one of its fields.
    [[nodiscard]] std::string local_name(const std::string& wanted) const;

    lower::Names names_;
};

} // namespace tracecmp::port
