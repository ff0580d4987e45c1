// What one variant's translation has come to so far. To ask for the C++ name of one of the user's
// types or members is what takes it into the port, so a port has just what its entries need.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/port/port.hpp"

namespace tracecmp::port {

class Translation {
public:
    Translation(const Script& bound, Variant wanted, lower::Dialect roslyn);

    const Script& script;
    const Variant variant;
    const lower::Dialect dialect;
    /// The class that is run. It becomes a script even if it is none in C#.
    TypeId script_class = 0;
    /// The C# that is being translated, for a refusal to name.
    Place place;

    [[nodiscard]] bool is_machine() const { return variant == Variant::lowered; }
    [[nodiscard]] const Type& type(TypeId id) const { return script.types[id]; }
    [[nodiscard]] const Member& member(MemberId id) const { return script.members[id]; }
    /// Whether one of them is the other, or derives from it.
    [[nodiscard]] bool are_related(TypeId a, TypeId b) const;

    /// Translating goes on afterwards, so that every such line is found.
    void refuse(const std::string& what) { refusals_.insert({place.file, place.line, what}); }
    void refuse_at(const Place& declaration, const std::string& what) {
        refusals_.insert({declaration.file, declaration.name_line, what});
    }

    // These are in types.cpp. Each refuses a type that has no form in C++.

    /// The type of a variable: "Ref<Transform>", "List<float>".
    std::string spelling(TypeId id);
    /// The class that a Ref is to: "Transform". For any other type it is the spelling.
    std::string class_name(TypeId id);
    /// As spelling(), but a coroutine returns its variant's own type.
    std::string result_spelling(TypeId id);
    /// Whether its members are reached with `->`.
    [[nodiscard]] bool is_held_by_ref(TypeId id) const;
    /// Whether it is something to yield: a WaitForSeconds, a Coroutine.
    [[nodiscard]] bool is_instruction(TypeId id) const;
    /// Whether it is the IEnumerator that a coroutine returns.
    [[nodiscard]] bool is_coroutine(TypeId id) const;

    /// Overloads get numbers, because C++ would not always choose the one that C# does.
    std::string name_of(MemberId id);
    /// As in "Door::Open".
    std::string qualified_name(MemberId id);
    /// For a variable, a field or a label.
    [[nodiscard]] std::string legal_name(std::string_view csharp_name) const;
    /// For a name that cannot be used as it is. No other name gets the same.
    [[nodiscard]] std::string other_name(const std::string& name) const;
    /// For something that the translation adds, such as a state machine's class.
    std::string new_name(const std::string& wanted);

    /// The user's types and the enums, each after those that it needs to be complete.
    [[nodiscard]] const std::vector<TypeId>& types_taken() const { return types_; }
    /// In the order in which they were first needed.
    [[nodiscard]] const std::vector<MemberId>& members_taken() const { return members_; }
    [[nodiscard]] bool is_taken(MemberId id) const { return member_names_.contains(id); }
    /// The `using` lines for the kinds of component and asset.
    [[nodiscard]] const std::set<std::string>& kinds() const { return kinds_; }
    [[nodiscard]] const std::set<Refusal>& refusals() const { return refusals_; }

private:
    std::string take_type(TypeId id);
    std::string users_class_name(TypeId id);
    std::string library_class_name(TypeId id);
    std::string delegate_spelling(const Type& type);
    std::string listed_spellings(const std::vector<TypeId>& ids);
    /// If it is taken it gets a number, which makes it unlike any name of the user's too.
    [[nodiscard]] std::string numbered_name(const std::string& wanted,
                                            const std::set<std::string>& taken) const;
    [[nodiscard]] std::string name_among_overloads(MemberId id, const std::string& plain) const;

    bool has_resumables_;
    std::map<TypeId, std::string> type_names_;
    std::vector<TypeId> types_;
    std::map<MemberId, std::string> member_names_;
    std::vector<MemberId> members_;
    std::set<std::string> kinds_;
    std::set<Refusal> refusals_;
    /// Of every type that the script mentions. C# lets a field have such a name, and C++ does not.
    std::set<std::string, std::less<>> csharp_type_names_;
    /// Of every member and variable.
    std::set<std::string> csharp_names_;
    std::set<std::string> global_names_;
    /// What other_name() has answered, and what it must not.
    mutable std::map<std::string, std::string> other_names_;
    mutable std::set<std::string> unusable_names_;
};

} // namespace tracecmp::port
