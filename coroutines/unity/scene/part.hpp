#pragma once

#include <optional>

#include "coroutines/unity/maths/values.hpp"
#include "coroutines/unity/scene/component.hpp"
#include "coroutines/unity/scene/material.hpp"
#include "coroutines/unity/scene/unity_event.hpp"

namespace tracecmp::unity {

/// The mode of an AddForce that names none, in 2D or 3D. It is only logged.
inline constexpr struct UsualForceMode {
    friend std::string to_text(UsualForceMode /*mode*/, std::string_view /*format*/ = {}) {
        return "Force";
    }
} usual_force_mode;

/// Any of Unity's components but the Transform. It has the few properties that a player could see
/// here: a colour, a text and a material. For all others there are get(), set() and call().
class Part final : public Component {
public:
    using Component::Component;

    [[nodiscard]] Color color() const;
    void set_color(Color color);
    [[nodiscard]] Text text() const { return get<Text>("text", ""); }
    void set_text(Text text);
    /// A CanvasGroup's is clamped, and is the alpha of its object's colour.
    [[nodiscard]] float alpha() const;
    void set_alpha(float alpha);

    /// Of a Slider: the value is kept within its limits.
    void set_slider_value(float value);
    /// Of a Button. Nothing here clicks it, so a game invokes this itself.
    Ref<UnityEvent<>> on_click();
    /// Of a TMP_Text: how many characters it has outside rich-text tags.
    [[nodiscard]] int character_count() const;

    /// A renderer first puts a copy in place of a material that others may share.
    Ref<Material> material();
    Ref<Material> shared_material();
    void set_material(const Ref<Material>& material);

    // The rest is for the engine.

    /// As the editor does: the object shows this material's colour from now on.
    void use_material(const Ref<Material>& material);
    void let_go() override;

private:
    [[nodiscard]] bool is_renderer() const { return is_kind_of(kind_name(), "Renderer"); }
    [[nodiscard]] Ref<Material> first_material() const;

    Ref<Material> material_;
    Ref<UnityEvent<>> on_click_;
};

} // namespace tracecmp::unity
