#pragma once

#include <string>
#include <string_view>

namespace tracecmp {

/// GCC's spelling of types and functions, as a person would write it: without namespaces, default
/// template arguments or mangled names. "std::generator<tracecmp::engine::Vector3, void, void>"
/// gives "generator<Vector3>". It takes any text, and leaves string literals alone.
std::string short_names(std::string_view text);

/// A name without its template arguments: "Task<int>" gives "Task".
std::string plain_name(std::string_view name);

/// A type whose name is long has "<...>" for its template arguments.
std::string without_long_arguments(std::string_view type);

/// What a C++ symbol or a type_info's name stands for. Other text comes back as it is.
std::string demangled(const std::string& symbol);

/// Both are without template arguments.
struct FunctionName {
    /// The class, or the namespace, that it is in. That of a lambda's operator() is "lambda".
    std::string owner;
    std::string function;
};

/// "_ZN3lib4TaskIiE11await_readyEv" gives "Task" and "await_ready".
FunctionName name_in_symbol(std::string_view symbol);

} // namespace tracecmp
