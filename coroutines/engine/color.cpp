#include "coroutines/engine/color.hpp"

#include "coroutines/engine/mathf.hpp"
#include "coroutines/engine/vector3.hpp"

namespace tracecmp::engine {
namespace {

/// C#'s cast to byte: the low bits of the cast to int.
std::uint8_t cast_to_byte(float value) { return static_cast<std::uint8_t>(mathf::to_int(value)); }

std::uint8_t nearest_byte(float channel) {
    return cast_to_byte(mathf::round(mathf::clamp01(channel) * 255.0f));
}

/// Where on the colour wheel a colour is, in sixths of a turn from red.
float hue_sector(Color color, float brightest, float chroma) {
    if (chroma == 0.0f) return 0.0f;
    if (brightest == color.r) return (color.g - color.b) / chroma;
    if (brightest == color.g) return (color.b - color.r) / chroma + 2.0f;
    return (color.r - color.g) / chroma + 4.0f;
}

} // namespace

Color32::Color32(Color c)
    : Color32{nearest_byte(c.r), nearest_byte(c.g), nearest_byte(c.b), nearest_byte(c.a)} {}

Color32 Color32::lerp(Color32 from, Color32 to, float t) {
    return lerp_unclamped(from, to, mathf::clamp01(t));
}

Color32 Color32::lerp_unclamped(Color32 from, Color32 to, float t) {
    const auto between = [t](float start, float end) {
        return cast_to_byte(mathf::lerp_unclamped(start, end, t));
    };
    return {between(from.r, to.r), between(from.g, to.g), between(from.b, to.b),
            between(from.a, to.a)};
}

float Color::grayscale() const { return 0.299f * r + 0.587f * g + 0.114f * b; }

float Color::max_color_component() const { return mathf::max(r, mathf::max(g, b)); }

Color Color::linear() const {
    return {mathf::gamma_to_linear_space(r), mathf::gamma_to_linear_space(g),
            mathf::gamma_to_linear_space(b), a};
}

Color Color::gamma() const {
    return {mathf::linear_to_gamma_space(r), mathf::linear_to_gamma_space(g),
            mathf::linear_to_gamma_space(b), a};
}

bool Color::equals(Color other) const {
    return r == other.r && g == other.g && b == other.b && a == other.a;
}

Color Color::hsv_to_rgb(float hue, float saturation, float value, bool hdr) {
    const auto channel = [&](float offset) {
        const float sector = mathf::repeat(offset + hue * 6.0f, 6.0f);
        const float level =
            value - value * saturation * mathf::clamp01(mathf::min(sector, 4.0f - sector));
        return hdr ? level : mathf::clamp01(level);
    };
    return {channel(5.0f), channel(3.0f), channel(1.0f)};
}

void Color::rgb_to_hsv(Color color, float& hue, float& saturation, float& value) {
    value = color.max_color_component();
    const float chroma = value - mathf::min(color.r, mathf::min(color.g, color.b));
    saturation = value == 0.0f ? 0.0f : chroma / value;
    hue = mathf::repeat(hue_sector(color, value, chroma) / 6.0f, 1.0f);
}

bool operator==(Color p, Color q) {
    const Color gap = p - q;
    return gap.r * gap.r + gap.g * gap.g + gap.b * gap.b + gap.a * gap.a <
           Vector3::k_epsilon * Vector3::k_epsilon;
}

} // namespace tracecmp::engine
