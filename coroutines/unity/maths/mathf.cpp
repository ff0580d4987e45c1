#include "coroutines/unity/maths/mathf.hpp"

#include <algorithm>

#include "coroutines/unity/language/math.hpp"

namespace tracecmp::unity::mathf {

int abs(int value) { return math::abs(value); }

float min(std::initializer_list<float> values) {
    return std::empty(values) ? 0.0f : std::min(values);
}

float max(std::initializer_list<float> values) {
    return std::empty(values) ? 0.0f : std::max(values);
}

int min(std::initializer_list<int> values) { return std::empty(values) ? 0 : std::min(values); }
int max(std::initializer_list<int> values) { return std::empty(values) ? 0 : std::max(values); }

int clamp(int value, int low, int high) { return value < low ? low : min(value, high); }

} // namespace tracecmp::unity::mathf
