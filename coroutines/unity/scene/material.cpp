#include "coroutines/unity/scene/material.hpp"

#include <algorithm>
#include <deque>

#include "coroutines/unity/scene/game_object.hpp"

namespace tracecmp::unity {
namespace {

bool is_main_color(Text property) { return property == "_Color" || property == "_BaseColor"; }

/// A script may ask for an id before main, in the initializer of a static field.
std::deque<std::string>& names_with_ids() {
    static std::deque<std::string> names;
    return names;
}

} // namespace

Material::Material(Text name) : UnityObject{"Material", name} {}
Material::~Material() = default;

Ref<Material> Material::copy() const {
    Ref<Material> made = make<Material>(name());
    made->take_properties_of(*this);
    return made;
}

void Material::set_color(Color color) {
    if (shown_on.empty()) set("color", color);
    require_alive();
    keep("color", color);
    for (const Ref<GameObject>& object : shown_on) object->shown_color = color;
}

Color Material::get_color(Text property) const {
    return is_main_color(property) ? color() : get(property, Color{});
}

void Material::set_color(Text property, Color color) {
    if (is_main_color(property))
        set_color(color);
    else
        call_and_keep("SetColor", property, color);
}

int id_of_name(Text name) {
    const Bookkeeping bookkeeping;
    std::deque<std::string>& names = names_with_ids();
    if (!std::ranges::contains(names, name.bytes())) names.emplace_back(name.bytes());
    return static_cast<int>(std::ranges::find(names, name.bytes()) - names.begin()) + 1;
}

Text name_of_id(int id) {
    const std::deque<std::string>& names = names_with_ids();
    return id > 0 && id <= std::ssize(names) ? Text{names.begin()[id - 1]} : Text{"?"};
}

} // namespace tracecmp::unity
