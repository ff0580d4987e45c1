// The watched functions that are under way on each thread.
#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <vector>

#include "tools/record/protocol/coroutine.hpp"
#include "tools/record/protocol/event_sender.hpp"

namespace tracecmp::protocol {

/// A function that has just begun.
struct Entry {
    const KnownFunction* function = nullptr;
    Address return_address = 0;
    /// Just after the call, in the compiler's code. It differs from `return_address` only if the
    /// function was inlined.
    Address call_address = 0;
    /// The stack pointer and the first argument. Both are 0 if it was inlined.
    Address stack = 0;
    Address argument = 0;
};

struct Call : Entry {
    /// The depth of the events inside this call.
    int depth = 0;
    /// Set if the function is a coroutine's own.
    std::shared_ptr<Coroutine> coroutine;
    /// The event that it began with, if any.
    std::optional<EventNumber> event;
    int exceptions = std::uncaught_exceptions();

    /// The await_ready and the await_suspend that it called last, until their results are known.
    std::optional<EventNumber> await_ready;
    std::optional<EventNumber> await_suspend;
    /// The class that get_return_object gave, until that is converted.
    std::string_view return_object;
    /// Set once it has transferred to a handle that is no traced coroutine's. It names the function
    /// that has taken over, if that is known.
    std::optional<Site> successor;
};

/// Sends the result of an await_ready or an await_suspend, if one is due.
void settle(std::optional<EventNumber>& pending, trace::CallResult result);

/// An await_suspend has returned the handle of a coroutine, which the compiler's code is about to
/// resume.
struct Transfer {
    int from = 0;
    Address frame = 0;
    /// The depth of the event that had resumed the suspending coroutine.
    int depth = 0;
};

struct CallStack {
    /// The main thread is 1. Any other is 0 until it has an event.
    int thread = 0;
    /// Innermost last.
    std::vector<Call> calls;
    std::optional<Transfer> transfer;

    static CallStack& of_this_thread();

    void push(const Entry& entry, int depth, std::shared_ptr<Coroutine> coroutine = {},
              std::optional<EventNumber> event = {});
    /// A function has ended. If it was pushed, what is still due of its results is sent.
    void left(const KnownFunction& function, Address return_address);
    /// Clang calls no hook when an exception leaves a function. A later call tells of that, by a
    /// stack pointer that is no deeper than that function's was.
    void unwound_to(Address stack_pointer);

    /// Null if there is none.
    Call* innermost() { return calls.empty() ? nullptr : &calls.back(); }
    [[nodiscard]] int depth() const { return calls.empty() ? 0 : calls.back().depth; }
    /// At most so many of the innermost.
    [[nodiscard]] Running coroutines(std::size_t most) const;
    /// Null outside all coroutines.
    [[nodiscard]] std::shared_ptr<Coroutine> innermost_coroutine() const;
    /// Just after the call that a coroutine is making. 0 if it is not running on this thread, or if
    /// that call cannot be told from one of another coroutine of the same function.
    [[nodiscard]] Address return_address_in(const Coroutine& coroutine) const;

private:
    void pop(bool threw);
};

} // namespace tracecmp::protocol
