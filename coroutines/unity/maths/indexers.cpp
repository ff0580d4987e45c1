// The indexers of the engine's vectors and colours. They are here because a script can catch what
// they throw, and the engine knows nothing of C#'s exceptions.
#include <initializer_list>
#include <iterator>

#include "coroutines/unity/exceptions.hpp"
#include "coroutines/unity/maths/values.hpp"

namespace tracecmp::engine {
namespace {

template <class Float> Float& component_at(int index, std::initializer_list<Float*> components) {
    if (index < 0 || index >= std::ssize(components)) throw unity::IndexOutOfRangeException{};
    return *components.begin()[index];
}

} // namespace

float& Vector2::operator[](int index) { return component_at(index, {&x, &y}); }
float Vector2::operator[](int index) const { return component_at(index, {&x, &y}); }

float& Vector3::operator[](int index) { return component_at(index, {&x, &y, &z}); }
float Vector3::operator[](int index) const { return component_at(index, {&x, &y, &z}); }

float& Color::operator[](int index) { return component_at(index, {&r, &g, &b, &a}); }
float Color::operator[](int index) const { return component_at(index, {&r, &g, &b, &a}); }

} // namespace tracecmp::engine
