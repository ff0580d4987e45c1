// The engine's two timers that are not coroutines: Invoke, which calls a method later, and Destroy,
// which always waits at least until LateUpdate is over.
#pragma once

#include <map>
#include <string>

#include "coroutines/unity/scene/script.hpp"

namespace tracecmp::unity {

class DelayedCalls {
public:
    /// With a period above zero the call repeats, at most once a frame.
    void invoke(const Script& script, std::string_view name, Delegate<void()> method, float delay,
                float period);
    /// An empty name stands for every method of the script.
    [[nodiscard]] bool is_pending(const Script& script, std::string_view name) const;
    [[nodiscard]] bool is_any_pending() const { return !invocations_.empty(); }
    void cancel(const Script& script, std::string_view name);
    void invoke_due();

    void destroy(const Ref<UnityObject>& object, float delay);
    void destroy_due();

private:
    struct Invocation {
        const Script* script = nullptr;
        std::string name;
        Delegate<void()> method;
        double deadline = 0.0;
        float period = 0.0f;
        bool is_over = false;

        [[nodiscard]] bool matches(const Script& owner, std::string_view wanted) const {
            return !is_over && script == &owner && (wanted.empty() || wanted == name);
        }
    };

    engine::EngineVector<Invocation> invocations_;
    /// By deadline. Those with the same one stay in the order in which they came.
    std::multimap<double, Ref<UnityObject>> doomed_;
};

} // namespace tracecmp::unity
