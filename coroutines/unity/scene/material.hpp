#pragma once

#include "coroutines/unity/maths/values.hpp"
#include "coroutines/unity/scene/unity_object.hpp"

namespace tracecmp::unity {

class Component;
class GameObject;

/// Its main colour is the colour of each object that shows it. Any other value is kept, and logged
/// when it is set.
class Material final : public UnityObject {
public:
    explicit Material(Text name);
    ~Material() override;

    /// `new Material(this)`
    [[nodiscard]] Ref<Material> copy() const;

    [[nodiscard]] Color color() const { return get("color", Color::white); }
    void set_color(Color color);
    /// By the name of a shader's property, which may be that of the main colour.
    [[nodiscard]] Color get_color(Text property) const;
    void set_color(Text property, Color color);

    // The rest is for the engine.

    engine::EngineVector<Ref<GameObject>> shown_on;
    /// The renderer that made it. Null for an asset.
    const Component* own_copy_of = nullptr;
};

/// Shader.PropertyToID and Animator.StringToHash: a number for a name, and the way back.
int id_of_name(Text name);
Text name_of_id(int id);

} // namespace tracecmp::unity
