#pragma once

#include <string>
#include <string_view>

#include "coroutines/engine/allocation_label.hpp"
#include "coroutines/engine/color.hpp"
#include "coroutines/engine/quaternion.hpp"
#include "coroutines/engine/vector3.hpp"

namespace tracecmp::engine {

struct Transform {
    Vector3 position;
    Quaternion rotation = Quaternion::identity;
    Vector3 scale = Vector3::one;

    /// Turns by these Euler angles, on top of the rotation so far.
    void rotate(float x, float y, float z) { rotation = rotation * Quaternion::euler(x, y, z); }
};

/// All that an effect can change and a player could see.
class GameObject {
public:
    Transform transform;
    Color color = Color::white;

    [[nodiscard]] const std::string& text() const { return text_; }

    /// Building the text is the effect's memory. The copy kept here is the engine's.
    void set_text(std::string_view text) {
        const AllocationLabel label{Purpose::engine};
        text_ = text;
    }

private:
    std::string text_;
};

} // namespace tracecmp::engine
