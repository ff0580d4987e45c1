// The one header that a port of a Unity script includes, if its coroutines are state machines.
// effect.hpp says what `state` means.
#pragma once

#include <string_view>
#include <utility>

#include "coroutines/unity/unity.hpp"
#include "lowered/runtime/box.hpp"
#include "lowered/runtime/field.hpp"
#include "lowered/runtime/yield_instructions.hpp"

namespace tracecmp::lowered::port {

using namespace unity;

// NOLINTBEGIN(misc-unused-using-decls): they are for the port.
using lowered::box;
using lowered::Coroutine;
using lowered::current_thread_id;
using lowered::DisplayClass;
using lowered::EnumerableMachine;
using lowered::Fields;
using lowered::IEnumerable;
using lowered::IEnumerator;
using lowered::IEnumeratorOf;
using lowered::NotSupportedException;
using lowered::Object;
using lowered::StateMachine;
using lowered::WaitForEndOfFrame;
using lowered::WaitForFixedUpdate;
using lowered::WaitForSeconds;
using lowered::WaitForSecondsRealtime;
// NOLINTEND(misc-unused-using-decls)

/// Immutable and on the heap, so a machine allocates the strings that C# does.
using String = BasicString<SharedText>;
using Game = BasicScene<Runner>;

using WaitUntil = PredicateWait<"WaitUntil", false, unity::Delegate<bool()>>;
using WaitWhile = PredicateWait<"WaitWhile", true, unity::Delegate<bool()>>;

/// A yielded value that Unity has no use for, and that is not an int.
template <TypeName name> struct Ignored final : Class<name, purposes::box> {
    explicit Ignored(const auto& /*value*/) {}
};

class MonoBehaviour : public Script {
public:
    /// Null if the routine ended without yielding. With a name, it is StartCoroutine("Name").
    Ref<Coroutine> start_coroutine(const Ref<IEnumerator>& routine, std::string_view name = {});

    using Script::stop_coroutine;
    void stop_coroutine(const Ref<Coroutine>& coroutine);
    void stop_coroutine(const Ref<IEnumerator>& routine);
};

/// `cache ??= make_delegate()`, for a lambda in a loop.
template <class Function> Function cached(Function& cache, const auto& make_delegate) {
    if (!cache) cache = make_delegate();
    return cache;
}

/// `((IDisposable)walk)?.Dispose()`
template <class T> void dispose(const Ref<T>& walk) {
    if (walk) walk->Dispose();
}
inline void dispose(const Children& /*walk*/) {}

/// A range-based for over an IEnumerable, where the loop has no yield. Like foreach, it disposes of
/// the enumerator however the loop is left.
template <class T> class Walk {
public:
    explicit Walk(const Ref<IEnumerable<T>>& sequence) : walk_{sequence->GetEnumerator()} {}
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): as a finally block's exception does.
    ~Walk() noexcept(false) { walk_->Dispose(); }

    struct Cursor {
        IEnumeratorOf<T>* walk;
        bool has_item = walk->MoveNext();

        T operator*() const { return walk->Current(); }
        void operator++() { has_item = walk->MoveNext(); }
        bool operator==(std::default_sentinel_t /*end*/) const { return !has_item; }
    };

    [[nodiscard]] Cursor begin() const { return {walk_.get()}; }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

private:
    Ref<IEnumeratorOf<T>> walk_;
};

} // namespace tracecmp::lowered::port
