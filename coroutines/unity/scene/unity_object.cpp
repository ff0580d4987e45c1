#include "coroutines/unity/scene/unity_object.hpp"

#include "coroutines/unity/exceptions.hpp"
#include "coroutines/unity/scene/kind.hpp"
#include "coroutines/unity/scene/scene.hpp"

namespace tracecmp::unity {

UnityObject::UnityObject(std::string_view kind, Text name) : kind_{kind}, name_{name.bytes()} {}

UnityObject::~UnityObject() = default;

void UnityObject::let_go() { properties_.clear(); }

Text UnityObject::name() const { return alive(name_); }

void UnityObject::set_name(Text name) {
    require_alive();
    const Bookkeeping bookkeeping;
    name_ = name.bytes();
}

void UnityObject::set_kind_name(std::string_view kind) {
    const Bookkeeping bookkeeping;
    kind_ = kind;
}

// An object takes its components and children with it. They can all still be used until the last
// OnDestroy among them has run.
void UnityObject::destroy_now() {
    if (std::exchange(is_destroyed_, true)) return;
    auto& dying = Scene::current().dying;
    dying.emplace_back(this);
    on_destroyed();
    if (dying.front().get() != this) return;
    for (const Ref<UnityObject>& object : std::exchange(dying, {})) {
        object->is_gone_ = true;
        object->let_go();
    }
}

void UnityObject::take_properties_of(const UnityObject& original) {
    const Bookkeeping bookkeeping;
    properties_ = original.properties_;
}

void UnityObject::require_alive() const {
    if (!is_gone_) return;
    const Bookkeeping bookkeeping;
    throw MissingReferenceException{"The " + kind_ + " is used after it was destroyed"};
}

const UnityObject::Property* UnityObject::find_property(Text name) const {
    require_alive();
    const auto found = properties_.find(name.bytes());
    return found != properties_.end() ? &found->second : nullptr;
}

void UnityObject::keep_property(Text name, Property value) {
    properties_.insert_or_assign(std::string{name.bytes()}, std::move(value));
}

void destroy(const Ref<UnityObject>& object, float delay) {
    if (!is_alive(object)) return;
    const Bookkeeping bookkeeping;
    current_world().log("Destroy(" + object->log_name() +
                        (delay > 0.0f ? ", " + exact_text(delay) : "") + ')');
    Scene::current().delayed.destroy(object, delay);
}

void destroy_immediate(const Ref<UnityObject>& object) {
    if (!is_alive(object)) return;
    {
        const Bookkeeping bookkeeping;
        current_world().log("DestroyImmediate(" + object->log_name() + ')');
    }
    object->destroy_now();
}

void dont_destroy_on_load(const Ref<UnityObject>& object) {
    const Bookkeeping bookkeeping;
    current_world().log("DontDestroyOnLoad(" + object->log_name() + ')');
}

std::string to_text(const Ref<UnityObject>& object, std::string_view /*format*/) {
    if (!object) return "";
    if (object->is_destroyed() && Scene::current().dying.empty()) return "null";
    const bool is_script = dynamic_cast<const Script*>(object.get()) != nullptr;
    const std::string& kind = object->kind_name();
    return object->last_name() + " (" + (is_script ? kind : full_name_of_kind(kind)) + ')';
}

} // namespace tracecmp::unity
