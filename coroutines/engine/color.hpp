// Unity's colours: Color is four floats, which are not clamped, and Color32 is four bytes. C#
// converts each to the other silently; here that is spelled out.
#pragma once

#include <cstdint>

#include "coroutines/engine/mathf.hpp"

namespace tracecmp::engine {

struct Color;

struct Color32 {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    constexpr Color32() = default;
    constexpr Color32(std::uint8_t r, std::uint8_t g, std::uint8_t b, std::uint8_t a)
        : r{r}, g{g}, b{b}, a{a} {}
    explicit Color32(Color c);

    static Color32 lerp(Color32 from, Color32 to, float t);
    static Color32 lerp_unclamped(Color32 from, Color32 to, float t);
};

/// All zeros unless told otherwise, as in C#.
struct Color {
    float r = 0.0f;
    float g = 0.0f;
    float b = 0.0f;
    float a = 0.0f;

    static const Color white, black, clear, gray, grey, red, green, blue, cyan, magenta, yellow;

    constexpr Color() = default;
    constexpr Color(float r, float g, float b, float a = 1.0f) : r{r}, g{g}, b{b}, a{a} {}
    constexpr explicit Color(Color32 c)
        : Color{fraction(c.r), fraction(c.g), fraction(c.b), fraction(c.a)} {}

    [[nodiscard]] float grayscale() const;
    [[nodiscard]] float max_color_component() const;
    [[nodiscard]] Color linear() const;
    [[nodiscard]] Color gamma() const;

    /// Exact, unlike ==.
    [[nodiscard]] bool equals(Color other) const;

    // These throw C#'s IndexOutOfRangeException, so they are in unity/maths/indexers.cpp.
    float& operator[](int index);
    float operator[](int index) const;

    static constexpr Color lerp(Color from, Color to, float t) {
        return lerp_unclamped(from, to, mathf::clamp01(t));
    }
    static constexpr Color lerp_unclamped(Color from, Color to, float t) {
        return from + (to - from) * t;
    }
    static Color hsv_to_rgb(float hue, float saturation, float value, bool hdr = true);
    static void rgb_to_hsv(Color color, float& hue, float& saturation, float& value);

    friend constexpr Color operator+(Color p, Color q) {
        return {p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a};
    }
    friend constexpr Color operator-(Color p, Color q) {
        return {p.r - q.r, p.g - q.g, p.b - q.b, p.a - q.a};
    }
    friend constexpr Color operator*(Color p, Color q) {
        return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a};
    }
    friend constexpr Color operator*(Color c, float k) {
        return {c.r * k, c.g * k, c.b * k, c.a * k};
    }
    friend constexpr Color operator*(float k, Color c) { return c * k; }
    friend constexpr Color operator/(Color c, float k) {
        return {c.r / k, c.g / k, c.b / k, c.a / k};
    }
    friend constexpr Color& operator+=(Color& p, Color q) { return p = p + q; }
    friend constexpr Color& operator-=(Color& p, Color q) { return p = p - q; }
    friend constexpr Color& operator*=(Color& p, Color q) { return p = p * q; }
    friend constexpr Color& operator*=(Color& c, float k) { return c = c * k; }
    friend constexpr Color& operator/=(Color& c, float k) { return c = c / k; }

    /// Approximate, unlike equals().
    friend bool operator==(Color p, Color q);

private:
    static constexpr float fraction(std::uint8_t byte) { return static_cast<float>(byte) / 255.0f; }
};

inline constexpr Color Color::white{1.0f, 1.0f, 1.0f};
inline constexpr Color Color::black{0.0f, 0.0f, 0.0f};
inline constexpr Color Color::clear{0.0f, 0.0f, 0.0f, 0.0f};
inline constexpr Color Color::gray{0.5f, 0.5f, 0.5f};
inline constexpr Color Color::grey = gray;
inline constexpr Color Color::red{1.0f, 0.0f, 0.0f};
inline constexpr Color Color::green{0.0f, 1.0f, 0.0f};
inline constexpr Color Color::blue{0.0f, 0.0f, 1.0f};
inline constexpr Color Color::cyan{0.0f, 1.0f, 1.0f};
inline constexpr Color Color::magenta{1.0f, 0.0f, 1.0f};
inline constexpr Color Color::yellow{Color32{255, 235, 4, 255}};

constexpr Color lerp(Color from, Color to, float t) { return Color::lerp(from, to, t); }

} // namespace tracecmp::engine
