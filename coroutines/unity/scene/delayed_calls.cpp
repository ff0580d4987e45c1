#include "coroutines/unity/scene/delayed_calls.hpp"

#include <algorithm>

namespace tracecmp::unity {
namespace {

double deadline_after(float delay) {
    return current_world().time.frame_time() + static_cast<double>(delay);
}

} // namespace

void DelayedCalls::invoke(const Script& script, std::string_view name, Delegate<void()> method,
                          float delay, float period) {
    const Bookkeeping bookkeeping;
    invocations_.push_back(
        {&script, std::string{name}, std::move(method), deadline_after(delay), period});
}

bool DelayedCalls::is_pending(const Script& script, std::string_view name) const {
    return std::ranges::any_of(invocations_,
                               [&](const Invocation& call) { return call.matches(script, name); });
}

void DelayedCalls::cancel(const Script& script, std::string_view name) {
    for (Invocation& call : invocations_) call.is_over |= call.matches(script, name);
}

// A method may add invocations, which moves the others. Those that it adds wait for a later frame.
void DelayedCalls::invoke_due() {
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t i = 0, count = invocations_.size(); i < count; ++i) {
        Invocation& call = invocations_[i];
        if (call.is_over || !(call.deadline <= deadline_after(0.0f))) continue;
        call.is_over = !(call.period > 0.0f);
        call.deadline += static_cast<double>(call.period);
        log_exception_from(Delegate{call.method});
    }
    std::erase_if(invocations_, [](const Invocation& call) { return call.is_over; });
}

void DelayedCalls::destroy(const Ref<UnityObject>& object, float delay) {
    const Bookkeeping bookkeeping;
    doomed_.emplace(deadline_after(delay > 0.0f ? delay : 0.0f), object);
}

void DelayedCalls::destroy_due() {
    while (!doomed_.empty() && doomed_.begin()->first <= deadline_after(0.0f))
        doomed_.extract(doomed_.begin()).mapped()->destroy_now();
}

} // namespace tracecmp::unity
