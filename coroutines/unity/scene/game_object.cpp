#include "coroutines/unity/scene/game_object.hpp"

#include <algorithm>

#include "coroutines/unity/scene/part.hpp"
#include "coroutines/unity/scene/scene.hpp"

namespace tracecmp::unity {

GameObject::GameObject(Text name) : UnityObject{"GameObject", name}, transform_{make<Transform>()} {
    attach(transform_);
}

Ref<Transform> GameObject::transform() const { return alive(transform_); }

Ref<GameObject> GameObject::game_object() {
    require_alive();
    return Ref{this};
}

bool GameObject::active_self() const { return alive(is_active); }

bool GameObject::active_in_hierarchy() const {
    if (!active_self() || is_destroyed()) return false;
    const Transform* parent = transform_->family.parent;
    return parent == nullptr || parent->owner()->active_in_hierarchy();
}

void GameObject::set_active(bool active) {
    call("SetActive", active);
    is_active = active;
    refresh_hierarchy();
}

// A message may add or remove components and children, so this and on_destroyed() walk copies.
void GameObject::refresh_hierarchy() const {
    Components family = family_components(/*includes_inactive=*/true);
    if (active_in_hierarchy()) {
        const Bookkeeping bookkeeping;
        std::ranges::stable_sort(family, {},
                                 [](const Ref<Component>& it) { return it->execution_order(); });
    }
    for (const Ref<Component>& component : family) {
        if (!component->is_destroyed()) component->refresh();
    }
}

GameObject::Components GameObject::family_components(bool includes_inactive) const {
    Components all = components_;
    for (const Transform* child : transform()->family.children) {
        if (!includes_inactive && !child->owner()->is_active) continue;
        const Components more = child->owner()->family_components(includes_inactive);
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

void GameObject::attach(const Ref<Component>& component) {
    component->owner_ = Ref{this};
    components_.push_back(component);
}

Ref<Component> GameObject::attach_kind(std::string_view kind) {
    if (kind == "RectTransform" || is_ui_kind(kind)) transform_->become_rect();
    if (is_kind_of(kind, "Transform")) return transform_;
    attach(make<Part>(kind));
    return components_.back();
}

void GameObject::detach(const Component& component) {
    const auto found = std::ranges::find(components_, &component, &Ref<Component>::get);
    lost_.push_back(*found);
    Scene::current().note_destroyed(**found);
    components_.erase(found);
}

std::string GameObject::log_name() const { return is_stage ? "gameObject" : last_name(); }

void GameObject::on_destroyed() {
    Components children;
    for (Transform* child : transform_->family.children) children.emplace_back(child);
    for (const Ref<Component>& child : children) child->owner()->destroy_now();
    for (const Ref<Component>& component : Components{components_}) component->destroy_now();
    transform_->leave_parent();
    Scene::current().remove(*this);
}

void GameObject::let_go() {
    UnityObject::let_go();
    for (const Ref<Component>& component : std::exchange(components_, {})) component->let_go();
    lost_.clear();
    transform_ = nullptr;
}

} // namespace tracecmp::unity
