// UnityEngine.Object: the base of everything that lives in the engine. One that has been destroyed
// is still there for the references to it, but it counts as null, and to use it throws.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "coroutines/unity/ref.hpp"
#include "coroutines/unity/scene/journal.hpp"

namespace tracecmp::unity {

/// A struct that only the real engine could fill in, such as an AnimatorStateInfo. Each of its
/// properties has a fixed answer.
struct Unsimulated {
    template <class T> [[nodiscard]] static T get(Text /*property*/, T answer) { return answer; }
};

class UnityObject : public Counted {
public:
    static constexpr engine::Purpose purpose = engine::Purpose::engine;
    static constexpr std::string_view csharp_type{};

    /// `kind` is the name of its class in C#.
    explicit UnityObject(std::string_view kind, Text name = "");
    ~UnityObject() override;

    [[nodiscard]] virtual Text name() const;
    virtual void set_name(Text name);

    // These three stand for every property and method of Unity's that is only logged. So there is
    // no class for an AudioSource: its `volume = 0.5f` is `set("volume", 0.5f)`.

    /// What the property was last set to, or else `unset`.
    template <class T> [[nodiscard]] T get(Text property, T unset) const;
    [[nodiscard]] bool has(Text property) const { return find_property(property) != nullptr; }
    [[nodiscard]] Unsimulated unsimulated(Text /*property*/) const {
        require_alive();
        return {};
    }
    /// Logs the new value, and keeps it.
    template <class T> void set(std::string_view property, const T& value);
    /// Logs the call.
    void call(std::string_view method, const auto&... arguments) const {
        require_alive();
        const Bookkeeping bookkeeping;
        log_call(log_name() + '.' + std::string{method}, arguments...);
    }
    /// A call such as an Animator's `SetBool("Open", true)`, after which get() has the value.
    void call_and_keep(std::string_view method, Text key, const auto& value) {
        call(method, key, value);
        keep(key, value);
    }
    /// Sets a property as the editor does, with nothing logged.
    template <class T> void keep(Text property, const T& value);

    // The rest is for the engine, and never throws.

    [[nodiscard]] const std::string& kind_name() const { return kind_; }
    [[nodiscard]] virtual std::string last_name() const { return name_; }
    /// What stands before the dot when a call on it is logged.
    [[nodiscard]] virtual std::string log_name() const { return last_name(); }
    [[nodiscard]] bool is_destroyed() const { return is_destroyed_; }
    void destroy_now();
    void take_properties_of(const UnityObject& original);
    /// Drops its references to other objects, so that no ring of them is left.
    virtual void let_go();

protected:
    /// Throws MissingReferenceException if it has been destroyed, and every OnDestroy has run.
    void require_alive() const;
    /// Gives the member back, after require_alive().
    template <class T> T& alive(T& member) const {
        require_alive();
        return member; // NOLINT(bugprone-return-const-ref-from-parameter): never a temporary
    }
    virtual void on_destroyed() {}
    void set_kind_name(std::string_view kind);

private:
    using Floats = std::array<float, 4>;
    using Property = std::variant<Ref<UnityObject>, double, std::string, Floats>;

    [[nodiscard]] const Property* find_property(Text name) const;
    void keep_property(Text name, Property value);

    std::string kind_;
    std::string name_;
    std::map<std::string, Property, std::less<>> properties_;
    bool is_destroyed_ = false;
    bool is_gone_ = false;
};

/// C#'s `object != null`, and `if (object)`.
inline bool is_alive(const Ref<UnityObject>& object) { return object && !object->is_destroyed(); }
/// C#'s `a == b`.
inline bool is_same(const Ref<UnityObject>& a, const Ref<UnityObject>& b) {
    return a && b ? a == b : !is_alive(a) && !is_alive(b);
}

/// Takes effect after the first LateUpdate at which the delay has passed.
void destroy(const Ref<UnityObject>& object, float delay = 0.0f);
void destroy_immediate(const Ref<UnityObject>& object);
void dont_destroy_on_load(const Ref<UnityObject>& object);

/// ToString: its name, and then its class in brackets.
std::string to_text(const Ref<UnityObject>& object, std::string_view format = {});

template <class T> T UnityObject::get(Text property, T unset) const {
    const Property* kept = find_property(property);
    if (kept == nullptr) return unset;
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return static_cast<T>(std::get<double>(*kept));
    } else if constexpr (std::convertible_to<T, Text>) {
        return T{Text{std::get<std::string>(*kept)}};
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        const auto& [x, y, z, w] = std::get<Floats>(*kept);
        if constexpr (sizeof(T) == 2 * sizeof(float)) return {x, y};
        if constexpr (sizeof(T) == 3 * sizeof(float)) return {x, y, z};
        if constexpr (sizeof(T) == 4 * sizeof(float)) return {x, y, z, w};
    } else {
        return T{dynamic_cast<T::Pointee*>(std::get<Ref<UnityObject>>(*kept).get())};
    }
}

template <class T> void UnityObject::set(std::string_view property, const T& value) {
    require_alive();
    const Bookkeeping bookkeeping;
    current_world().log(log_name() + '.' + std::string{property} + " = " + logged_text(value));
    keep(property, value);
}

template <class T> void UnityObject::keep(Text property, const T& value) {
    const Bookkeeping bookkeeping;
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        keep_property(property, static_cast<double>(value));
    } else if constexpr (std::convertible_to<T, Ref<UnityObject>>) {
        keep_property(property, Ref<UnityObject>{value});
    } else if constexpr (std::convertible_to<T, Text>) {
        keep_property(property, std::string{Text{value}.bytes()});
    } else {
        Floats parts{};
        std::ranges::copy(std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(value),
                          parts.begin());
        keep_property(property, parts);
    }
}

} // namespace tracecmp::unity
