// Unity's smaller classes that are not UnityObjects.
#pragma once

#include <string>

#include "coroutines/unity/maths/animation_curve.hpp"
#include "coroutines/unity/scene/scene.hpp"
#include "coroutines/unity/scene/unity_event.hpp"

namespace tracecmp::unity {

/// An AnimationCurve that a Ref can refer to.
struct Curve final : Counted, AnimationCurve {
    explicit Curve(AnimationCurve curve = {}) : AnimationCurve{std::move(curve)} {}
};

/// Starts empty, and lasts as long as the scene. Each call is logged.
struct PlayerPrefs {
    /// `method` is the name of the one in C#, such as "SetInt".
    static void set(std::string_view method, Text key, const auto& value) {
        settings("PlayerPrefs")->call_and_keep(method, key, value);
    }
    template <class T> static T get(std::string_view method, Text key, T fallback) {
        settings("PlayerPrefs")->call(method, key);
        return settings("PlayerPrefs")->get(key, std::move(fallback));
    }
    static bool has_key(Text key) {
        settings("PlayerPrefs")->call("HasKey", key);
        return settings("PlayerPrefs")->has(key);
    }
};

/// The loading of a scene, which is only logged and takes no time.
struct AsyncOperation final : Counted {
    bool allow_scene_activation = true;

    [[nodiscard]] bool is_done() const { return allow_scene_activation; }
    /// Unity's rests at 0.9 while activation is held back.
    [[nodiscard]] float progress() const { return allow_scene_activation ? 1.0f : 0.9f; }

    static Ref<AsyncOperation> logged(std::string_view callee, const auto& scene) {
        log_call(callee, scene);
        return make<AsyncOperation>();
    }
};

} // namespace tracecmp::unity
