// A C# script as Roslyn has bound it, in two tables: its types and its members. A member's code is
// the tree of tools/lower, whose nodes refer to both tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/lower/method.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::port {

using lower::Expression;
using lower::FunctionId;
using lower::MemberId;
using lower::TypeId;
using lower::VariableId;

/// Where something of the user's is declared.
struct Place {
    std::size_t file = 0;
    /// The first line, which may be an attribute's.
    int line = 0;
    int name_line = 0;
    int last_line = 0;

    auto operator<=>(const Place&) const = default;
};

struct Type {
    enum class Kind : std::uint8_t {
        array,
        enumeration,
        delegate,
        structure, ///< Numbers and bool are among these.
        component,
        asset, ///< Any other UnityEngine.Object, such as a GameObject.
        plain_class,
        other,
    };
    struct Enumerator {
        std::string name;
        std::string value;
    };

    TypeId id = 0;
    Kind kind = Kind::other;
    /// "float", "Vector3" or "List".
    std::string name;
    /// In full: "System.Collections.Generic.List<System.Int32>".
    std::string identity;
    /// An array's is its item. A delegate's are its parameters, and then its result.
    std::vector<TypeId> arguments;
    /// A user's class's base, or the whole number behind an enum.
    std::optional<TypeId> base;
    std::vector<Enumerator> enumerators;
    bool is_users = false;
    bool is_static = false;
    bool is_abstract = false;
    /// Whether it overrides Equals, or is an IEquatable.
    bool defines_equality = false;
    /// Its own [DefaultExecutionOrder].
    std::optional<int> execution_order;
    /// Why it has no form in C++, as words that follow its name and a comma.
    std::string refusal;
    Place place;

    /// Whether it is C#'s or Unity's type of this name.
    [[nodiscard]] bool is(std::string_view wanted) const { return !is_users && name == wanted; }
    [[nodiscard]] bool is_real() const { return is("float") || is("double"); }
    /// A char counts too.
    [[nodiscard]] bool is_whole() const;
    [[nodiscard]] bool is_number() const { return is_real() || is_whole(); }
    /// A port holds one by value, and has no null one.
    [[nodiscard]] bool is_exception() const { return !is_users && name.ends_with("Exception"); }
    [[nodiscard]] bool is_collection() const { return is("List") || is("Queue"); }
    [[nodiscard]] bool is_unity_object() const {
        return kind == Kind::component || kind == Kind::asset;
    }
};

struct Member {
    /// A property that is only `{ get; set; }` is a field here, and so is an event.
    enum class Kind : std::uint8_t { field, property, method, constructor };
    /// When a method is called although no code names it. The five in the middle are the load types
    /// of [RuntimeInitializeOnLoadMethod], in the order of time.
    enum class Hook : std::uint8_t {
        none,
        module_initializer,
        subsystem_registration,
        after_assemblies_loaded,
        before_splash_screen,
        before_scene_load,
        after_scene_load,
        after_deserialize,
    };
    struct Parameter {
        std::string name;
        TypeId type = 0;
        /// `ref` or `out`.
        bool is_by_reference = false;
        bool is_in = false;
    };

    MemberId id = 0;
    Kind kind = Kind::field;
    std::string name;
    TypeId owner = 0;
    /// A method's is its result.
    TypeId type = 0;
    std::vector<Parameter> parameters;
    std::vector<TypeId> type_arguments;
    bool is_static = false;
    std::optional<std::string> constant;

    // Of the user's own members:
    bool is_users = false;
    bool is_virtual = false;
    /// A field, or a struct's method that does not change the struct.
    bool is_readonly = false;
    Place place;
    /// How many members its class declares before it.
    int ordinal = 0;
    Hook hook = Hook::none;
    std::optional<MemberId> overrides;
    std::optional<MemberId> getter;
    std::optional<MemberId> setter;
    /// A method's code, or a field's initializer.
    std::optional<lower::Method> body;
    /// Why it has no body, although its source has one.
    std::string refusal;

    // Of Unity's members, if the stand-in does no more than log them:
    /// Which of a method's arguments it logs.
    std::optional<std::vector<std::size_t>> logged_arguments;
    /// What it gives until it is set: one constant, or the parts of a vector or a colour.
    std::optional<std::vector<std::string>> unset_value;

    [[nodiscard]] bool is_field() const { return kind == Kind::field; }
    [[nodiscard]] bool is_constructor() const { return kind == Kind::constructor; }
    /// Its lambdas and local functions, after its own code. Empty if it has no code.
    [[nodiscard]] std::span<const lower::Function> functions() const;
    /// A field's. Null if it has none.
    [[nodiscard]] const Expression* initializer() const;
};

/// One line of a comment, or with no text a blank line.
struct Comment {
    /// The line of the code that it stands before, or at the end of.
    int line = 0;
    std::optional<std::string> text;
    bool trails = false;
};

struct Script {
    struct File {
        std::string path;
        std::vector<Comment> comments;
    };

    /// The script's own comes first.
    std::vector<File> files;
    std::vector<Type> types;
    std::vector<Member> members;

    /// Whether any of its code has a `catch`.
    [[nodiscard]] bool has_catch() const;
    /// The type, its base, and so on.
    [[nodiscard]] std::vector<TypeId> lineage(TypeId type) const;
    /// The user's override of ToString in that type. Null if there is none.
    [[nodiscard]] const Member* to_string_of(TypeId type) const;
};

/// From the host's reply. docs/internals/host.md has the format.
Script read_script(const trace::Json& json);

/// False only if it is plain that no IEnumerator is started, or yielded, a second time.
bool may_start_one_twice(const Script& script);

} // namespace tracecmp::port
