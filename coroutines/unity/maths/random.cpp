#include "coroutines/unity/maths/random.hpp"

#include <cstdint>

#include "coroutines/unity/current_world.hpp"

namespace tracecmp::unity {
namespace {

Vector2 draw_on_unit_circle() {
    const float angle = Random::range(0.0f, 2.0f * mathf::pi);
    return {mathf::cos(angle), mathf::sin(angle)};
}

} // namespace

void Random::init_state(int seed) {
    current_world().random = engine::Random{static_cast<std::uint64_t>(seed)};
}

float Random::value() { return current_world().random.value(); }

float Random::range(float min, float max) { return current_world().random.range(min, max); }

int Random::range(int min, int max) { return current_world().random.range(min, max); }

Vector2 Random::inside_unit_circle() {
    const Vector2 direction = draw_on_unit_circle();
    return direction * mathf::sqrt(value());
}

Vector3 Random::inside_unit_sphere() {
    const Vector3 direction = on_unit_sphere();
    return direction * mathf::pow(value(), 1.0f / 3.0f);
}

Vector3 Random::on_unit_sphere() {
    const float z = range(-1.0f, 1.0f);
    const Vector2 ring = draw_on_unit_circle() * mathf::sqrt(1.0f - z * z);
    return {ring.x, ring.y, z};
}

Quaternion Random::rotation_uniform() {
    const float split = value();
    const Vector2 first = draw_on_unit_circle() * mathf::sqrt(1.0f - split);
    const Vector2 second = draw_on_unit_circle() * mathf::sqrt(split);
    return {first.x, first.y, second.x, second.y};
}

Color Random::color_hsv(float hue_min, float hue_max, float saturation_min, float saturation_max,
                        float value_min, float value_max, float alpha_min, float alpha_max) {
    const float hue = range(hue_min, hue_max);
    const float saturation = range(saturation_min, saturation_max);
    const float brightness = range(value_min, value_max);
    Color color = Color::hsv_to_rgb(hue, saturation, brightness);
    color.a = range(alpha_min, alpha_max);
    return color;
}

} // namespace tracecmp::unity
