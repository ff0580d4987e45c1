// Effects with no side effects. Instead of changing a scene, each yields what to draw in this
// frame. Nothing is shared between them, so they can be advanced in any order, or all at once.
#pragma once

#include <cstdint>
#include <generator>

#include "coroutines/engine/game_object.hpp"

namespace tracecmp::draw {

using Model = std::uint32_t;

/// Absolute values, not changes: a Draw says nothing about the frame before.
struct Draw {
    Model model = 0;
    engine::Transform transform;
    engine::Color color = engine::Color::white;
};

using Effect = std::generator<Draw> (*)(Model);

std::generator<Draw> time_warp(Model model);
std::generator<Draw> fade(Model model);

} // namespace tracecmp::draw
