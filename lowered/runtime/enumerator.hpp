// The interfaces of System.Collections that an iterator method's class implements.
#pragma once

#include <stdexcept>

#include "lowered/runtime/object.hpp"

namespace tracecmp::lowered {

struct NotSupportedException : std::logic_error {
    NotSupportedException() : std::logic_error{"Specified method is not supported."} {}
};

struct InvalidOperationException : std::logic_error {
    using logic_error::logic_error;
};

struct NullReferenceException : std::logic_error {
    using logic_error::logic_error;
};

/// IEnumerator and IDisposable. To Unity, this is all that a coroutine is.
class IEnumerator : public Object {
public:
    /// Runs to the next `yield return` and says true, or to the end and says false.
    virtual bool MoveNext() = 0;
    /// What the last `yield return` gave. It is an object, so a number has to be boxed.
    [[nodiscard]] virtual Object* Current() const = 0;
    /// Runs the pending `finally` blocks. foreach calls it; Unity never does.
    virtual void Dispose() = 0;
    virtual void Reset() = 0;

    /// `yield return Child()`
    void on_yield(Runner& runner) override;
};

/// IEnumerator<T>: Current has a type, so nothing is boxed.
template <class T> class IEnumeratorOf : public virtual Object {
public:
    virtual bool MoveNext() = 0;
    [[nodiscard]] virtual T Current() const = 0;
    virtual void Dispose() = 0;
    virtual void Reset() = 0;
};

template <class T> class IEnumerable : public virtual Object {
public:
    virtual Ref<IEnumeratorOf<T>> GetEnumerator() = 0;
};

/// The base of the class that Roslyn generates for a method that returns IEnumerator.
template <TypeName name> using StateMachine = Class<name, purposes::state_machine, IEnumerator>;

template <class T>
class EnumerableAndEnumerator : public IEnumerable<T>, public IEnumeratorOf<T> {};

/// The same for a method that returns IEnumerable<T>: one class is both sequence and cursor.
template <TypeName name, class T>
using EnumerableMachine = Class<name, purposes::state_machine, EnumerableAndEnumerator<T>>;

/// Environment.CurrentManagedThreadId. Coroutines run on the main thread alone.
inline constexpr int current_thread_id = 1;

} // namespace tracecmp::lowered
