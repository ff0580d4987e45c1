// A Transform's parent and children.
#include <algorithm>

#include "coroutines/unity/scene/game_object.hpp"
#include "coroutines/unity/scene/scene.hpp"
#include "coroutines/unity/scene/transform.hpp"

namespace tracecmp::unity {

Ref<Transform> Transform::parent() {
    require_alive();
    if (!family.is_parent_settled && owner()->is_stage) {
        set_parent(Scene::current().find_or_make("parent")->transform());
        family.first_parent = family.parent;
    }
    return Ref{family.parent};
}

Ref<Transform> Transform::root() {
    require_alive();
    return family.parent != nullptr ? family.parent->root() : Ref{this};
}

void Transform::set_parent(const Ref<Transform>& parent, bool keeps_world_position) {
    require_alive();
    Transform* next = is_alive(parent) ? parent.get() : nullptr;
    if (next != nullptr && next->is_child_of(Ref{this})) return;
    family.is_parent_settled = true;
    const Vector3 world_position = position();
    const Quaternion world_rotation = rotation();
    const Vector3 world_scale = lossy_scale();
    const bool was_active = owner()->active_in_hierarchy();

    if (next != family.parent)
        leave_parent();
    else if (next != nullptr)
        std::erase(next->family.children, this);
    family.parent = next;
    if (next != nullptr) next->family.children.push_back(this);

    if (keeps_world_position) {
        set_position_and_rotation(world_position, world_rotation);
        set_lossy_scale(world_scale);
    }
    if (owner()->active_in_hierarchy() != was_active) owner()->refresh_hierarchy();
}

int Transform::child_count() const { return static_cast<int>(alive(family).children.size()); }

Ref<Transform> Transform::get_child(int index) {
    constexpr int most_made = 1000;
    const Bookkeeping bookkeeping;
    if (index >= child_count() + (family.are_children_known ? 0 : most_made) || index < 0)
        throw ArgumentOutOfRangeException{"There is no child " + std::to_string(index)};
    while (child_count() <= index) make_child("child " + std::to_string(child_count()));
    return Ref{family.children.begin()[index]};
}

Ref<Transform> Transform::find(Text name) {
    require_alive();
    const std::string_view path = name.bytes();
    if (const std::size_t slash = path.find('/'); slash != std::string_view::npos) {
        const Ref<Transform> first = find(path.substr(0, slash));
        return first ? first->find(path.substr(slash + 1)) : nullptr;
    }
    for (Transform* child : family.children) {
        if (child->name() == name) return Ref{child};
    }
    if (family.are_children_saved || std::ranges::contains(family.lost_children, path))
        return nullptr;
    return make_child(name);
}

bool Transform::is_child_of(const Ref<Transform>& other) const {
    return this == other.get() || (family.parent != nullptr && family.parent->is_child_of(other));
}

void Transform::detach_children() {
    while (child_count() > 0) family.children.front()->set_parent(nullptr);
}

// The stage object is taken to have had a parent, even if no script has asked for it.
bool Transform::has_changed_parent() const {
    return family.parent != family.first_parent ||
           (owner()->is_stage && family.is_parent_settled && family.parent == nullptr);
}

void Transform::leave_parent() {
    if (family.parent == nullptr) return;
    const Bookkeeping bookkeeping;
    Family& parents = family.parent->family;
    std::erase(parents.children, this);
    parents.lost_children.push_back(last_name());
    parents.are_children_known |= owner()->is_destroyed() || family.first_parent == family.parent;
}

void Transform::let_go() {
    Component::let_go();
    family = {};
}

Ref<Transform> Transform::make_child(Text name) {
    const Ref<GameObject> object = Scene::current().add_object(name);
    object->is_given = true;
    Ref<Transform> child = object->transform();
    child->set_parent(Ref{this}, /*keeps_world_position=*/false);
    child->family.first_parent = this;
    return child;
}

} // namespace tracecmp::unity
