// The order of each sum and product is that of the C# stand-in, since it decides the last bit.
#include "coroutines/unity/scene/transform.hpp"

namespace tracecmp::unity {
namespace {

/// A rotation whose squared length is this close to 1 is kept to the bit.
constexpr float nearly_unit = 1e-4f;

Vector3 unscaled(Vector3 scaled, Vector3 scale) {
    const auto undo = [](float value, float factor) {
        return factor == 0.0f ? 0.0f : value / factor;
    };
    return {undo(scaled.x, scale.x), undo(scaled.y, scale.y), undo(scaled.z, scale.z)};
}

/// A negative scale along one axis reverses a child's turns about the other two.
Quaternion mirrored(Quaternion turn, Vector3 scale) {
    const float x = mathf::sign(scale.x);
    const float y = mathf::sign(scale.y);
    const float z = mathf::sign(scale.z);
    return {turn.x * y * z, turn.y * x * z, turn.z * x * y, turn.w};
}

} // namespace

std::string to_text(Space value, std::string_view /*format*/) {
    return value == Space::World ? "World" : "Self";
}

Vector3 Transform::local_position() const { return alive(position_); }

Quaternion Transform::local_rotation() const { return alive(rotation_); }

Vector3 Transform::local_scale() const { return alive(scale_); }

void Transform::set_local_position(Vector3 position) { alive(position_) = position; }

void Transform::set_local_rotation(Quaternion rotation) {
    require_alive();
    const bool is_off_unit = mathf::abs(Quaternion::dot(rotation, rotation) - 1.0f) > nearly_unit;
    rotation_ = is_off_unit ? rotation.normalized() : rotation;
}

void Transform::set_local_scale(Vector3 scale) { alive(scale_) = scale; }

Vector3 Transform::position() const {
    return family.parent != nullptr ? family.parent->transform_point(position_) : local_position();
}

Quaternion Transform::rotation() const {
    return family.parent != nullptr ? family.parent->rotation_to_world(rotation_)
                                    : local_rotation();
}

Vector3 Transform::lossy_scale() const { return Vector3::scale(inherited_scale(), local_scale()); }

void Transform::set_position(Vector3 position) {
    set_local_position(family.parent != nullptr ? family.parent->inverse_transform_point(position)
                                                : position);
}

void Transform::set_rotation(Quaternion rotation) {
    set_local_rotation(family.parent != nullptr ? family.parent->rotation_from_world(rotation)
                                                : rotation);
}

void Transform::set_position_and_rotation(Vector3 position, Quaternion rotation) {
    set_position(position);
    set_rotation(rotation);
}

void Transform::set_right(Vector3 direction) {
    set_rotation(Quaternion::from_to_rotation(Vector3::right, direction));
}

void Transform::set_up(Vector3 direction) {
    set_rotation(Quaternion::from_to_rotation(Vector3::up, direction));
}

void Transform::set_anchored_position(Vector2 position) {
    set_local_position({position.x, position.y, position_.z});
}

void Transform::translate(Vector3 translation, Space space) {
    set_position(position() +
                 (space == Space::Self ? transform_direction(translation) : translation));
}

void Transform::translate(float x, float y, float z, Space space) { translate({x, y, z}, space); }
void Transform::rotate(Vector3 angles, Space space) { turn(Quaternion::euler(angles), space); }
void Transform::rotate(float x, float y, float z, Space space) { rotate({x, y, z}, space); }

void Transform::rotate(Vector3 axis, float angle, Space space) {
    turn(Quaternion::angle_axis(angle, axis), space);
}

void Transform::rotate_around(Vector3 point, Vector3 axis, float angle) {
    const Quaternion around = Quaternion::angle_axis(angle, axis);
    set_position(point + around * (position() - point));
    turn(around, Space::World);
}

void Transform::look_at(Vector3 point, Vector3 up) {
    const Vector3 direction = point - position();
    if (direction != Vector3::zero) set_rotation(Quaternion::look_rotation(direction, up));
}

void Transform::look_at(const Ref<Transform>& target, Vector3 up) {
    look_at(target->position(), up);
}

Vector3 Transform::transform_direction(Vector3 direction) const { return rotation() * direction; }

Vector3 Transform::transform_vector(Vector3 vector) const {
    const Vector3 in_parent = local_rotation() * Vector3::scale(scale_, vector);
    return family.parent != nullptr ? family.parent->transform_vector(in_parent) : in_parent;
}

Vector3 Transform::transform_point(Vector3 point) const {
    const Vector3 in_parent = local_position() + rotation_ * Vector3::scale(scale_, point);
    return family.parent != nullptr ? family.parent->transform_point(in_parent) : in_parent;
}

Vector3 Transform::inverse_transform_direction(Vector3 direction) const {
    return Quaternion::inverse(rotation()) * direction;
}

Vector3 Transform::inverse_transform_vector(Vector3 vector) const {
    return from_parent(family.parent != nullptr ? family.parent->inverse_transform_vector(vector)
                                                : vector);
}

Vector3 Transform::inverse_transform_point(Vector3 point) const {
    const Vector3 in_parent =
        family.parent != nullptr ? family.parent->inverse_transform_point(point) : point;
    return from_parent(in_parent - position_);
}

engine::Transform Transform::placement() const {
    return last_placement_ ? *last_placement_ : engine::Transform{position(), rotation(), scale_};
}

void Transform::on_destroyed() {
    last_placement_ = placement();
    Component::on_destroyed();
}

// A turn about its own axes is the bare product, as in the engine.
void Transform::turn(Quaternion turn, Space space) {
    if (space == Space::Self)
        rotation_ = local_rotation() * turn;
    else
        set_rotation(turn * rotation());
}

Vector3 Transform::from_parent(Vector3 vector) const {
    return unscaled(Quaternion::inverse(local_rotation()) * vector, scale_);
}

Quaternion Transform::rotation_to_world(Quaternion of_child) const {
    const Quaternion in_parent = local_rotation() * mirrored(of_child, scale_);
    return family.parent != nullptr ? family.parent->rotation_to_world(in_parent) : in_parent;
}

Quaternion Transform::rotation_from_world(Quaternion in_world) const {
    const Quaternion in_parent =
        family.parent != nullptr ? family.parent->rotation_from_world(in_world) : in_world;
    return mirrored(Quaternion::inverse(local_rotation()) * in_parent, scale_);
}

bool Transform::is_scaled_evenly() const {
    return scale_.x == scale_.y && scale_.y == scale_.z &&
           (family.parent == nullptr || family.parent->is_scaled_evenly());
}

Vector3 Transform::inherited_scale() const {
    if (family.parent == nullptr) return Vector3::one;
    if (family.parent->is_scaled_evenly()) return family.parent->lossy_scale();
    const auto stretch = [&](Vector3 axis) {
        return Vector3::dot(rotation() * axis, family.parent->transform_vector(rotation_ * axis));
    };
    return {stretch(Vector3::right), stretch(Vector3::up), stretch(Vector3::forward)};
}

void Transform::set_lossy_scale(Vector3 scale) { scale_ = unscaled(scale, inherited_scale()); }

} // namespace tracecmp::unity
