// Unity's Random, which draws from the current world. A seed gives the numbers of the C# stand-in,
// and not those of Unity, whose generator is not public.
//
// C# evaluates operands and arguments from left to right, and C++ in any order. So two draws in one
// expression may come out swapped: give each a statement of its own.
#pragma once

#include "coroutines/unity/maths/values.hpp"

namespace tracecmp::unity {

struct Random {
    static void init_state(int seed);

    /// From 0 to 1, both included.
    static float value();

    /// `max` is included.
    static float range(float min, float max);

    /// `max` is excluded, also if it is the lower of the two.
    static int range(int min, int max);

    // Unity's older name for range().
    static float random_range(float min, float max) { return range(min, max); }
    static int random_range(int min, int max) { return range(min, max); }

    static Vector2 inside_unit_circle();
    static Vector3 inside_unit_sphere();
    static Vector3 on_unit_sphere();
    static Quaternion rotation() { return rotation_uniform(); }
    static Quaternion rotation_uniform();
    static Color color_hsv(float hue_min = 0.0f, float hue_max = 1.0f, float saturation_min = 0.0f,
                           float saturation_max = 1.0f, float value_min = 0.0f,
                           float value_max = 1.0f, float alpha_min = 1.0f, float alpha_max = 1.0f);
};

} // namespace tracecmp::unity
