// Values as text: what ToString gives for Unity's structs and for an enum.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "coroutines/unity/maths/values.hpp"

// These are in their types' namespace, where argument-dependent lookup finds them.
namespace tracecmp::engine {

// The format is that of each component. With "R", each reads back as the same float.
std::string to_text(Vector2 value, std::string_view format = {});
std::string to_text(Vector3 value, std::string_view format = {});
std::string to_text(Quaternion value, std::string_view format = {});
std::string to_text(Color value, std::string_view format = {});
std::string to_text(Color32 value, std::string_view format = {});

} // namespace tracecmp::engine

namespace tracecmp::unity {

/// The name of an enum's value, or its number if it has none.
std::string enum_text(std::int64_t value,
                      std::initializer_list<std::pair<std::int64_t, std::string_view>> names);

} // namespace tracecmp::unity
