// The names that Roslyn gives to what it generates. Each has a character that no name in C# may
// have, so none can clash with the user's. The digit or letter after the `>` says what kind it is.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace tracecmp::lower::names {

inline constexpr const char* state = "<>1__state";
inline constexpr const char* current = "<>2__current";
inline constexpr const char* self = "<>4__this";
inline constexpr const char* thread = "<>l__initialThreadId";

/// `@class` is how C# writes the name "class".
inline std::string bare(std::string_view name) {
    return std::string{name.substr(name.starts_with('@') ? 1 : 0)};
}

/// The argument as it was passed, from which each walk of an IEnumerable starts.
inline std::string initial(std::string_view field) { return "<>3__" + bare(field); }

inline std::string local(std::string_view name, int number) {
    return fmt::format("<{}>5__{}", bare(name), number);
}
inline std::string temporary(int number) { return fmt::format("<>7__wrap{}", number); }
inline std::string debug_temporary(int number) { return fmt::format("<>s__{}", number); }

/// Whether a field is for a local, a temporary or a closure, and not for an argument or the state.
inline bool is_hoisted_local(std::string_view field) {
    return field.contains(">5__") || field.starts_with("<>7") || field.starts_with("<>8") ||
           field.starts_with("<>s");
}

inline std::string closure_class(int method, int number) {
    return fmt::format("<>c__DisplayClass{}_{}", method, number);
}
inline std::string closure_local(int number) { return fmt::format("CS$<>8__locals{}", number); }
inline std::string closure_field(int number) { return fmt::format("<>8__{}", number); }
inline std::string cached_delegate(int function) { return fmt::format("<>9__{}", function); }

/// A lambda's name is empty. `method` is the member's ordinal, which a closure's name has already.
inline std::string function(std::string_view member, std::string_view name,
                            std::optional<int> method, int number) {
    return fmt::format("<{}>{}{}{}", bare(member), name.empty() ? "b__" : "g__" + bare(name) + '|',
                       method ? fmt::format("{}_", *method) : "", number);
}

inline std::string finally_method(int number) { return fmt::format("<>m__Finally{}", number); }
inline std::string base_wrapper(std::size_t number) { return fmt::format("<>n__{}", number); }

/// A local function has no ordinal, because its generated name is unique already.
inline std::string machine(std::string_view method, std::optional<int> ordinal) {
    std::string name = bare(method);
    for (char& letter : name) letter = letter == '.' ? '-' : letter;
    return fmt::format("<{}>d{}", name, ordinal ? fmt::format("__{}", *ordinal) : "");
}

} // namespace tracecmp::lower::names
