// The engine's Mathf, with the overloads for ints and for lists that a script has too. An effect
// goes without them, so that it can write clamp(speed, 0, 1), which here would be ambiguous.
#pragma once

#include <initializer_list>

#include "coroutines/engine/mathf.hpp"

namespace tracecmp::unity::mathf {

using namespace engine::mathf;
// An overload below would hide these.
using engine::mathf::abs;
using engine::mathf::clamp;
using engine::mathf::max;
using engine::mathf::min;

/// Throws OverflowException for the least int, which has no opposite.
int abs(int value);

constexpr int min(int a, int b) { return a < b ? a : b; }
constexpr int max(int a, int b) { return a > b ? a : b; }

// No values give 0. NaN counts as less than any number.
float min(std::initializer_list<float> values);
float max(std::initializer_list<float> values);
int min(std::initializer_list<int> values);
int max(std::initializer_list<int> values);

int clamp(int value, int low, int high);

} // namespace tracecmp::unity::mathf
