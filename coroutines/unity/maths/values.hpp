// A script's vectors, rotations and colours are the engine's.
#pragma once

#include "coroutines/engine/color.hpp"
#include "coroutines/engine/quaternion.hpp"
#include "coroutines/engine/vector2.hpp"
#include "coroutines/engine/vector3.hpp"
#include "coroutines/unity/maths/mathf.hpp"

namespace tracecmp::unity {

using engine::Color;
using engine::Color32;
using engine::Quaternion;
using engine::Vector2;
using engine::Vector3;

} // namespace tracecmp::unity
