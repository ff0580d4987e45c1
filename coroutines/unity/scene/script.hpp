// The base of every ported script, whatever its kind of coroutine. It owns the coroutines that it
// starts, and turns changes of being active and enabled into Awake, OnEnable, Start and OnDisable.
#pragma once

#include <string>
#include <typeinfo>

#include "coroutines/engine/coroutine_table.hpp"
#include "coroutines/unity/language/delegate.hpp"
#include "coroutines/unity/scene/component.hpp"

namespace tracecmp::unity {

class Script : public Component {
public:
    Script();
    ~Script() override;

    /// Stops the oldest of those that were started by this name.
    void stop_coroutine(const char* name);
    void stop_all_coroutines();

    /// Invoke and InvokeRepeating. C++ cannot find a method by its name, so it is given both.
    void invoke(std::string_view name, Delegate<void()> method, float delay, float period = 0.0f);
    /// An empty name stands for every method.
    void cancel_invoke(std::string_view name = {}) const;
    [[nodiscard]] bool is_invoking(std::string_view name = {}) const;

    // The rest is for the engine.

    /// Null if the script has no method of that name.
    using Message = void (*)(Script&);
    struct Messages {
        Message awake = nullptr;
        Message on_enable = nullptr;
        Message start = nullptr;
        Message fixed_update = nullptr;
        Message update = nullptr;
        Message late_update = nullptr;
        Message on_disable = nullptr;
        Message on_destroy = nullptr;
    };

    /// The C# host gives no Update to a script that was only made up for a reference.
    bool gets_updates = true;

    void bind_class(const std::type_info& type, Messages messages);
    void refresh() override;
    void start_if_enabled();
    [[nodiscard]] bool has_started() const { return has_started_; }
    /// For FixedUpdate, Update and LateUpdate, which only a started and enabled script gets.
    void send_if_running(Message Messages::* message);
    /// Without the check that the script is alive.
    void stop_own_coroutines();

protected:
    /// Logs why not, if it cannot.
    [[nodiscard]] bool can_start_coroutine() const;
    engine::CoroutineOwner& own_coroutines() { return coroutines_; }
    /// Lets StopCoroutine find it by its name, or by its IEnumerator.
    void note_started(engine::CoroutineId id, std::string_view name, const Ref<Counted>& body);
    void stop_started(engine::CoroutineId id);
    void stop_started(const Ref<Counted>& body);

    void on_destroyed() override;

private:
    struct Started {
        engine::CoroutineId id;
        std::string name;
        Ref<Counted> body;
    };

    void send(Message message);
    void forget_ended();

    Messages messages_;
    engine::CoroutineOwner coroutines_;
    engine::EngineVector<Started> started_;
    bool is_awake_ = false;
    bool was_enabled_ = false;
    bool has_started_ = false;
};

/// Awake, Start and Update override nothing. As in Unity, they are found by their names, and one
/// that is a coroutine is started.
template <class T> Script::Messages messages_of() {
    constexpr auto message = []<class Call>(Call /*call*/) -> Script::Message {
        if constexpr (std::invocable<Call, T&>) {
            return [](Script& script) {
                T& self = static_cast<T&>(script);
                if constexpr (requires { self.start_coroutine(Call{}(self)); })
                    self.start_coroutine(Call{}(self));
                else
                    Call{}(self);
            };
        }
        return nullptr;
    };
    return {message([](auto& it) -> decltype(it.Awake()) { return it.Awake(); }),
            message([](auto& it) -> decltype(it.OnEnable()) { return it.OnEnable(); }),
            message([](auto& it) -> decltype(it.Start()) { return it.Start(); }),
            message([](auto& it) -> decltype(it.FixedUpdate()) { return it.FixedUpdate(); }),
            message([](auto& it) -> decltype(it.Update()) { return it.Update(); }),
            message([](auto& it) -> decltype(it.LateUpdate()) { return it.LateUpdate(); }),
            message([](auto& it) -> decltype(it.OnDisable()) { return it.OnDisable(); }),
            message([](auto& it) -> decltype(it.OnDestroy()) { return it.OnDestroy(); })};
}

/// The name of a class, without its namespace.
std::string class_name_of(const std::type_info& type);
void rename_class(const std::type_info& type, const char* name);

/// A static one of these gives class_name_of() the name that C# has for T, if C++ cannot have it.
template <class T> struct CSharpName {
    explicit CSharpName(const char* name) { rename_class(typeid(T), name); }
};

} // namespace tracecmp::unity
