// Unity's AnimationCurve: between two keys, the cubic that has their values and their slopes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace tracecmp::unity {

/// What a curve does before its first key or after its last.
enum class WrapMode : std::uint8_t {
    by_default = 0,
    once = 1,
    clamp = 1,
    loop = 2,
    ping_pong = 4,
    clamp_forever = 8,
};

/// The weights are kept but not used: no curve here is weighted.
struct Keyframe {
    float time = 0.0f;
    float value = 0.0f;
    float in_tangent = 0.0f;
    float out_tangent = 0.0f;
    float in_weight = 0.0f;
    float out_weight = 0.0f;
};

/// The keys are kept in order of time. An index that names none throws ArgumentOutOfRangeException.
class AnimationCurve {
public:
    WrapMode pre_wrap_mode = WrapMode::clamp_forever;
    WrapMode post_wrap_mode = WrapMode::clamp_forever;

    AnimationCurve() = default;
    AnimationCurve(std::initializer_list<Keyframe> keys);

    static AnimationCurve constant(float time_start, float time_end, float value);
    static AnimationCurve ease_in_out(float time_start, float value_start, float time_end,
                                      float value_end);
    static AnimationCurve linear(float time_start, float value_start, float time_end,
                                 float value_end);

    [[nodiscard]] float evaluate(float time) const;
    [[nodiscard]] int length() const { return static_cast<int>(keys_.size()); }
    Keyframe operator[](int index) const;

    /// Gives the key's index, or -1 if its time is taken.
    int add_key(Keyframe key);

    /// Also smooths the tangents of the new key and its neighbours.
    int add_key(float time, float value);

    void remove_key(int index);

    /// Gives the new index. If another key has the new time, this one stays at its old time.
    int move_key(int index, Keyframe key);

    /// Gives a key the slope from one neighbour to the other. Ignores the weight.
    void smooth_tangents(int index, float weight);

private:
    void check_index(int index) const;
    [[nodiscard]] float wrap(float time) const;

    std::vector<Keyframe> keys_;
};

} // namespace tracecmp::unity
