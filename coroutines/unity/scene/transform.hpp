// Where an object is, and whose child. The local values are stored, and the world values are
// derived from them one level of the hierarchy at a time. With no parent they are the same bits.
#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <string>

#include "coroutines/engine/game_object.hpp"
#include "coroutines/unity/maths/values.hpp"
#include "coroutines/unity/scene/component.hpp"

namespace tracecmp::unity {

enum class Space : std::uint8_t { World, Self };
std::string to_text(Space value, std::string_view format = {});

class Transform final : public Component {
public:
    Transform() : Component{"Transform"} {}

    [[nodiscard]] Vector3 local_position() const;
    [[nodiscard]] Quaternion local_rotation() const;
    [[nodiscard]] Vector3 local_scale() const;
    [[nodiscard]] Vector3 position() const;
    [[nodiscard]] Quaternion rotation() const;
    /// How far each of its own axes is stretched. That leaves out any skew.
    [[nodiscard]] Vector3 lossy_scale() const;
    void set_local_position(Vector3 position);
    void set_local_rotation(Quaternion rotation);
    void set_local_scale(Vector3 scale);
    void set_position(Vector3 position);
    void set_rotation(Quaternion rotation);
    /// As a Rigidbody2D sets it: z stays.
    void set_position_2d(Vector2 to) { set_position({to.x, to.y, position().z}); }
    void set_position_and_rotation(Vector3 position, Quaternion rotation);

    [[nodiscard]] Vector3 euler_angles() const { return rotation().euler_angles(); }
    [[nodiscard]] Vector3 local_euler_angles() const { return local_rotation().euler_angles(); }
    [[nodiscard]] Vector3 right() const { return rotation() * Vector3::right; }
    [[nodiscard]] Vector3 up() const { return rotation() * Vector3::up; }
    [[nodiscard]] Vector3 forward() const { return rotation() * Vector3::forward; }
    void set_euler_angles(Vector3 angles) { set_rotation(Quaternion::euler(angles)); }
    void set_local_euler_angles(Vector3 angles) { set_local_rotation(Quaternion::euler(angles)); }
    void set_right(Vector3 direction);
    void set_up(Vector3 direction);
    void set_forward(Vector3 direction) { set_rotation(Quaternion::look_rotation(direction)); }

    /// Of a RectTransform. There is no layout, so it is the local position.
    [[nodiscard]] Vector2 anchored_position() const { return Vector2{local_position()}; }
    void set_anchored_position(Vector2 position);

    void translate(Vector3 translation, Space space = Space::Self);
    void translate(float x, float y, float z, Space space = Space::Self);
    void rotate(Vector3 angles, Space space = Space::Self);
    void rotate(float x, float y, float z, Space space = Space::Self);
    void rotate(Vector3 axis, float angle, Space space = Space::Self);
    void rotate_around(Vector3 point, Vector3 axis, float angle);
    void look_at(Vector3 point, Vector3 up = Vector3::up);
    void look_at(const Ref<Transform>& target, Vector3 up = Vector3::up);

    [[nodiscard]] Vector3 transform_direction(Vector3 direction) const;
    [[nodiscard]] Vector3 transform_vector(Vector3 vector) const;
    [[nodiscard]] Vector3 transform_point(Vector3 point) const;
    [[nodiscard]] Vector3 inverse_transform_direction(Vector3 direction) const;
    [[nodiscard]] Vector3 inverse_transform_vector(Vector3 vector) const;
    [[nodiscard]] Vector3 inverse_transform_point(Vector3 point) const;

    // A script that reaches for a relative expects one. So, as in the C# stand-in, a missing child
    // or the stage object's parent is made when it is first asked for. These are in hierarchy.cpp.

    Ref<Transform> parent();
    [[nodiscard]] Ref<Transform> root();
    void set_parent(const Ref<Transform>& parent, bool keeps_world_position = true);
    [[nodiscard]] int child_count() const;
    Ref<Transform> get_child(int index);
    /// A name with slashes is a path through the children's children.
    Ref<Transform> find(Text name);
    [[nodiscard]] bool is_child_of(const Ref<Transform>& other) const;
    void detach_children();

    // The rest is for the engine.

    struct Family {
        Transform* parent = nullptr;
        engine::EngineVector<Transform*> children;
        /// The parent that the scene gave it.
        const Transform* first_parent = nullptr;
        /// Whether it is known that it has a parent, or that it has none.
        bool is_parent_settled = false;
        /// Whether get_child() may make no more.
        bool are_children_known = false;
        /// Whether the children were read from a prefab or a scene. Then find() makes none up.
        bool are_children_saved = false;
        /// The children that were destroyed or moved away, which find() does not make again.
        engine::EngineVector<std::string> lost_children;
    };
    Family family;

    /// As a trace has it. Once it is destroyed, that is where it was last.
    [[nodiscard]] engine::Transform placement() const;
    [[nodiscard]] bool has_changed_parent() const;
    void become_rect() { set_kind_name("RectTransform"); }
    void leave_parent();
    void let_go() override;

protected:
    void on_destroyed() override;

private:
    void turn(Quaternion turn, Space space);
    [[nodiscard]] Vector3 from_parent(Vector3 vector) const;
    [[nodiscard]] Quaternion rotation_to_world(Quaternion of_child) const;
    [[nodiscard]] Quaternion rotation_from_world(Quaternion in_world) const;
    [[nodiscard]] bool is_scaled_evenly() const;
    [[nodiscard]] Vector3 inherited_scale() const;
    void set_lossy_scale(Vector3 scale);
    Ref<Transform> make_child(Text name);

    Vector3 position_;
    Quaternion rotation_ = Quaternion::identity;
    Vector3 scale_ = Vector3::one;
    std::optional<engine::Transform> last_placement_;
};

/// `foreach (Transform child in parent)`. Like Unity's, it goes by index, so it sees each change.
struct Children {
    Ref<Transform> parent;
    int index = 0;

    [[nodiscard]] Children begin() const { return *this; }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
    Ref<Transform> operator*() const { return parent->get_child(index); }
    void operator++() { ++index; }
    bool operator==(std::default_sentinel_t /*end*/) const {
        return index >= parent->child_count();
    }

    // The same walk, as a state machine takes it.
    [[nodiscard]] Children GetEnumerator() const { return {parent, -1}; }
    bool MoveNext() { return ++index < parent->child_count(); }
    [[nodiscard]] Ref<Transform> Current() const { return **this; }
    void Dispose() {}
    bool operator==(std::nullptr_t) const { return !parent; }
};

} // namespace tracecmp::unity
