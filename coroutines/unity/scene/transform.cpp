// The order of each sum and product is that of the C# stand-in, since it decides the last bit.
#include "coroutines/unity/scene/transform.hpp"

namespace tracecmp::unity {

std::string to_text(Space value, std::string_view /*format*/) {
    return value == Space::World ? "World" : "Self";
}

Vector3 Transform::local_position() const {
    require_alive();
    return position_;
}

Quaternion Transform::local_rotation() const {
    require_alive();
    return rotation_;
}

Vector3 Transform::local_scale() const {
    require_alive();
    return scale_;
}

void Transform::set_local_position(Vector3 position) {
    require_alive();
    position_ = position;
}

void Transform::set_local_rotation(Quaternion rotation) {
    require_alive();
    rotation_ = rotation;
}

void Transform::set_local_scale(Vector3 scale) {
    require_alive();
    scale_ = scale;
}

Vector3 Transform::position() const {
    return family.parent != nullptr ? family.parent->transform_point(position_) : local_position();
}

Quaternion Transform::rotation() const {
    return family.parent != nullptr ? family.parent->rotation() * rotation_ : local_rotation();
}

Vector3 Transform::lossy_scale() const {
    return family.parent != nullptr ? Vector3::scale(family.parent->lossy_scale(), scale_)
                                    : local_scale();
}

void Transform::set_position(Vector3 position) {
    set_local_position(family.parent != nullptr ? family.parent->inverse_transform_point(position)
                                                : position);
}

void Transform::set_rotation(Quaternion rotation) {
    set_local_rotation(family.parent != nullptr
                           ? Quaternion::inverse(family.parent->rotation()) * rotation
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
    return rotation() * Vector3::scale(lossy_scale(), vector);
}

Vector3 Transform::transform_point(Vector3 point) const {
    return position() + transform_vector(point);
}

Vector3 Transform::inverse_transform_direction(Vector3 direction) const {
    return Quaternion::inverse(rotation()) * direction;
}

Vector3 Transform::inverse_transform_vector(Vector3 vector) const {
    return unscaled(inverse_transform_direction(vector));
}

Vector3 Transform::inverse_transform_point(Vector3 point) const {
    return inverse_transform_vector(point - position());
}

engine::Transform Transform::placement() const {
    return last_placement_ ? *last_placement_ : engine::Transform{position(), rotation(), scale_};
}

void Transform::on_destroyed() {
    last_placement_ = placement();
    Component::on_destroyed();
}

void Transform::turn(Quaternion turn, Space space) {
    if (space == Space::Self)
        set_local_rotation(local_rotation() * turn);
    else
        set_rotation(turn * rotation());
}

Vector3 Transform::unscaled(Vector3 scaled) const {
    const auto undo = [](float value, float factor) {
        return factor == 0.0f ? 0.0f : value / factor;
    };
    const Vector3 scale = lossy_scale();
    return {undo(scaled.x, scale.x), undo(scaled.y, scale.y), undo(scaled.z, scale.z)};
}

} // namespace tracecmp::unity
