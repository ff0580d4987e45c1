#include "tools/lower/well_known.hpp"

#include <utility>

namespace tracecmp::lower {

Spelling spelling_of(WellKnown operation) {
    using enum WellKnown;
    switch (operation) {
    case get_enumerator: return {"{0}.GetEnumerator()", "{0}{dot}GetEnumerator()"};
    case move_next: return {"{0}.MoveNext()", "{0}{dot}MoveNext()"};
    case current: return {"{0}.Current", "{0}{dot}Current()"};
    case length: return {"{0}.Length", "{0}.length()"};
    case lower_bound: return {"{0}.GetLowerBound({1})"};
    case upper_bound: return {"{0}.GetUpperBound({1})"};
    case dispose: return {"{0}.Dispose()", "{0}.Dispose()"};
    case dispose_unless_null: return {"(({IDisposable}){0})?.Dispose()", "dispose({0})"};
    case dispose_if_disposable: return {"({0} as {IDisposable})?.Dispose()", "dispose({0})"};
    case enter_lock: return {"{Monitor}.Enter({0}, ref {1})"};
    case exit_lock: return {"{Monitor}.Exit({0})"};
    case enter_scope: return {"{0}.EnterScope()"};
    case to_text: return {"string.Concat({0})", "String::concat({0})"};
    case no_match: return {"{0} switch {{ }}"};
    case cached: return {"({0} ?\?= {1})", "cached({0}, [&] {{ return {1}; }})"};
    case clear_reference: return {"{0} = null", "{0} = {{}}"};
    case clear_struct: return {"{0} = default", "{0} = {{}}"};
    case thread_id: return {"{Environment}.CurrentManagedThreadId", "current_thread_id"};
    case run_finally: return {"{finally}()", "{finally}()"};
    case dispose_self: return {"Dispose()", "Dispose()"};
    }
    std::unreachable();
}

} // namespace tracecmp::lower
