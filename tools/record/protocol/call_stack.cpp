#include "tools/record/protocol/call_stack.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "tools/record/protocol/return_addresses.hpp"

namespace tracecmp::protocol {

using trace::CallResult;

void settle(std::optional<EventNumber>& pending, CallResult result) {
    if (const auto event = std::exchange(pending, std::nullopt)) amend_result(*event, result);
}

CallStack& CallStack::of_this_thread() {
    // Never destroyed, because the destructors of the program's own statics may have events.
    thread_local auto* const stack = new CallStack;
    return *stack;
}

void CallStack::push(const Entry& entry, int depth, std::shared_ptr<Coroutine> coroutine,
                     std::optional<EventNumber> event) {
    calls.push_back({entry, depth, std::move(coroutine), event});
}

void CallStack::pop(bool threw) {
    Call call = std::move(calls.back());
    calls.pop_back();
    Call* outer = innermost();
    const FunctionKind kind = call.function->kind;

    if (kind == FunctionKind::ramp) {
        // Its event is the allocation. A ramp that returns without calling the promise has failed
        // to allocate. If it throws after allocating, another event already shows that.
        if (!call.coroutine->has_promise && !call.coroutine->is_freed)
            amend_result(*call.event, threw ? CallResult::threw : CallResult::failed);
    } else if (threw && call.event) {
        amend_result(*call.event, CallResult::threw);
    }
    if (threw && outer != nullptr && kind == FunctionKind::member) {
        outer->await_ready.reset();
        // The coroutine goes on, with the exception.
        if (std::exchange(outer->await_suspend, std::nullopt)) {
            outer->coroutine->is_suspended = false;
            outer->coroutine->is_running = true;
        }
    }
    if (kind == FunctionKind::allocator) outer->coroutine->is_allocating = false;
    settle(call.await_suspend, CallResult::suspended);
}

void CallStack::left(const KnownFunction& function, Address return_address) {
    const auto is_it = [&](const Call& call) {
        return call.function == &function && call.return_address == return_address;
    };
    // Most functions were never pushed, so the search is kept short. Any calls above the one that
    // ends were left by an exception, with no hook.
    constexpr int calls_searched = 8;
    if (std::ranges::none_of(calls | std::views::reverse | std::views::take(calls_searched), is_it))
        return;
    while (!is_it(calls.back())) pop(true);
    pop(std::uncaught_exceptions() > calls.back().exceptions);
}

void CallStack::unwound_to(Address stack_pointer) {
    while (!calls.empty() && innermost()->stack != 0 && innermost()->stack <= stack_pointer)
        pop(true);
}

Running CallStack::coroutines(std::size_t most) const {
    Running running;
    for (const Call& call : calls | std::views::reverse) {
        if (running.size() == most) break;
        if (call.coroutine && (running.empty() || running.back() != call.coroutine))
            running.push_back(call.coroutine);
    }
    return running;
}

std::shared_ptr<Coroutine> CallStack::innermost_coroutine() const {
    const Running running = coroutines(1);
    return running.empty() ? nullptr : running.front();
}

Address CallStack::return_address_in(const Coroutine& coroutine) const {
    for (const Call& call : calls | std::views::reverse) {
        if (!call.coroutine || call.coroutine->type == nullptr ||
            call.coroutine->type->struct_name != coroutine.type->struct_name)
            continue;
        if (call.coroutine.get() != &coroutine) break;
        return find_return_address(
            [&](Address it) { return call.function->code.holds(it - 1, 1); });
    }
    return 0;
}

} // namespace tracecmp::protocol
