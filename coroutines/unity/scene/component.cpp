#include "coroutines/unity/scene/component.hpp"

#include "coroutines/unity/scene/game_object.hpp"

namespace tracecmp::unity {

Component::Component(std::string_view kind) : UnityObject{kind} {}
Component::~Component() = default;

Ref<GameObject> Component::game_object() const { return alive(owner_); }

Ref<Transform> Component::transform() const { return game_object()->transform(); }
Text Component::name() const { return game_object()->name(); }
void Component::set_name(Text name) { game_object()->set_name(name); }

void Component::set_enabled(bool enabled) {
    set("enabled", enabled);
    refresh();
}

bool Component::is_active_and_enabled() const {
    return enabled() && !is_destroyed() && owner_->active_in_hierarchy();
}

std::string Component::last_name() const { return owner_->last_name(); }

std::string Component::log_name() const {
    const std::string part = is_kind_of(kind_name(), "Transform") ? "transform" : kind_name();
    return owner_->is_stage ? part : last_name() + '.' + part;
}

void Component::on_destroyed() { owner_->detach(*this); }

} // namespace tracecmp::unity
