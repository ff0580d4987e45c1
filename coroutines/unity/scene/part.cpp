#include "coroutines/unity/scene/part.hpp"

#include "coroutines/unity/maths/mathf.hpp"
#include "coroutines/unity/scene/game_object.hpp"

namespace tracecmp::unity {

Color Part::color() const { return get("color", Color::white); }

void Part::set_color(Color color) {
    game_object()->shown_color = color;
    keep("color", color);
}

void Part::set_text(Text text) {
    const Bookkeeping bookkeeping;
    game_object()->shown_text = text.to_utf8();
    keep("text", text);
}

float Part::alpha() const { return kind_name() == "CanvasGroup" ? get("alpha", 1.0f) : color().a; }

void Part::set_alpha(float alpha) {
    if (kind_name() == "CanvasGroup") {
        game_object()->shown_color.a = mathf::clamp01(alpha);
        keep("alpha", mathf::clamp01(alpha));
    } else {
        Color faded = color();
        faded.a = alpha;
        set_color(faded);
    }
}

void Part::set_slider_value(float value) {
    const float clamped = mathf::clamp(value, get("minValue", 0.0f), get("maxValue", 1.0f));
    set("value", get("wholeNumbers", false) ? mathf::round(clamped) : clamped);
}

Ref<UnityEvent<>> Part::on_click() {
    require_alive();
    if (!on_click_) {
        const Bookkeeping bookkeeping;
        on_click_ = make<UnityEvent<>>();
        on_click_->event_name = "onClick";
    }
    return on_click_;
}

int Part::character_count() const {
    int count = 0;
    for (std::string_view rest = text().bytes(); !rest.empty();) {
        const std::size_t tag = rest.find('<');
        const std::size_t end_of_tag = rest.find('>', tag);
        if (end_of_tag == std::string_view::npos) return count + Text{rest}.length();
        count += Text{rest.substr(0, tag)}.length();
        rest.remove_prefix(end_of_tag + 1);
    }
    return count;
}

Ref<Material> Part::material() {
    require_alive();
    if (!is_renderer()) return shared_material();
    if (is_alive(material_) && material_->own_copy_of == this) return material_;
    const Bookkeeping bookkeeping;
    const Ref<Material> own = material_ ? material_->copy() : first_material();
    if (material_) own->set_name(material_->last_name() + " (Instance)");
    own->own_copy_of = this;
    use_material(own);
    return own;
}

Ref<Material> Part::shared_material() {
    require_alive();
    if (!material_) use_material(first_material());
    return material_;
}

void Part::set_material(const Ref<Material>& material) {
    set("material", material);
    if (!is_renderer()) {
        material_ = material;
        return;
    }
    use_material(material);
    if (material) owner()->shown_color = material->color();
}

void Part::use_material(const Ref<Material>& material) {
    if (material_) std::erase(material_->shown_on, game_object());
    material_ = material;
    if (material_) material_->shown_on.push_back(game_object());
}

void Part::let_go() {
    Component::let_go();
    material_ = nullptr;
    on_click_ = nullptr;
}

Ref<Material> Part::first_material() const {
    const Bookkeeping bookkeeping;
    return make<Material>(owner()->is_stage ? "material" : last_name() + ".material");
}

} // namespace tracecmp::unity
