#pragma once

#include <cstdint>
#include <string>

#include "coroutines/unity/maths/values.hpp"
#include "coroutines/unity/scene/transform.hpp"

namespace tracecmp::unity {

/// An object in the scene. Scene::add_object() makes one.
class GameObject final : public UnityObject {
public:
    explicit GameObject(Text name);

    [[nodiscard]] Ref<Transform> transform() const;
    [[nodiscard]] Ref<GameObject> game_object();

    [[nodiscard]] bool active_self() const;
    [[nodiscard]] bool active_in_hierarchy() const;
    /// Deactivating stops every coroutine of its scripts and of its children's.
    void set_active(bool active);

    [[nodiscard]] Text tag() const { return get<Text>("tag", "Untagged"); }
    [[nodiscard]] bool compare_tag(Text other) const { return tag() == other; }

    // T is a kind of component, or a script's class. No scene file says which components an object
    // has, so as in the C# stand-in it has whichever a script asks for. These are in lookup.hpp.

    template <class T> Ref<T> get_component();
    template <class T> bool try_get_component(Ref<T>& component);
    template <class T> Array<Ref<T>> get_components();
    template <class T> Array<Ref<T>> get_components_in_children(bool includes_inactive = false);
    template <class T> Ref<T> get_component_in_children(bool includes_inactive = false);
    template <class T> Array<Ref<T>> get_components_in_parent(bool includes_inactive = false);
    template <class T> Ref<T> get_component_in_parent(bool includes_inactive = false);
    /// A script is woken at once. To set its fields first, use Scene::attach().
    template <class T> Ref<T> add_component();

    // The rest is for the engine.

    /// A trace has one colour and one text for an object: the last that a component was given.
    Color shown_color = Color::white;
    std::string shown_text;
    /// Whether it carries the script that is traced. The log calls that one "gameObject".
    bool is_stage = false;
    /// Whether it stands for a part of the game's scene, so that no script is said to have made it.
    bool is_given = false;
    bool is_active = true;

    using Components = engine::EngineVector<Ref<Component>>;
    [[nodiscard]] const Components& components() const { return components_; }
    /// Its own, and then those of its descendants.
    [[nodiscard]] Components family_components(bool includes_inactive) const;
    void attach(const Ref<Component>& component);
    /// Attaches a Part of that kind. For a kind of Transform, it gives the one that is there.
    Ref<Component> attach_kind(std::string_view kind);
    void detach(const Component& component);
    /// The components that were destroyed. No other is made up in the place of one.
    [[nodiscard]] const Components& lost_components() const { return lost_; }

    /// Sends the messages that are due after it has become active or inactive.
    void refresh_hierarchy() const;

    [[nodiscard]] std::string log_name() const override;
    void let_go() override;

protected:
    void on_destroyed() override;

private:
    Ref<Transform> transform_;
    Components components_;
    Components lost_;
};

} // namespace tracecmp::unity
