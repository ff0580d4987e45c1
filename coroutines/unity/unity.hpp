// What a ported Unity script needs, apart from its coroutines. A port includes the script.hpp of
// its variant, which adds those.
//
//   language/   C#'s arrays, lists, queues, delegates, finally and division
//   text/       its strings, and numbers as text
//   maths/      Mathf, vectors, rotations, colours, curves and Random
//   scene/      objects, components, scripts, input, and the frame that runs them
//
// Each name is Unity's or C#'s, in snake_case. A property is a pair of functions, such as
// position() and set_position(). The tests hold all of it against the C# stand-in for Unity.
//
// Every port pays for the templates that an inline function here uses, whether or not it calls that
// function. So one that would build or destroy a container or a variant belongs in a .cpp file.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <limits>

#include "coroutines/unity/exceptions.hpp"
#include "coroutines/unity/language/delegate.hpp"
#include "coroutines/unity/language/finally.hpp"
#include "coroutines/unity/language/integers.hpp"
#include "coroutines/unity/language/list.hpp"
#include "coroutines/unity/language/math.hpp"
#include "coroutines/unity/language/order.hpp"
#include "coroutines/unity/language/queue.hpp"
#include "coroutines/unity/language/shared.hpp"
#include "coroutines/unity/maths/mathf.hpp"
#include "coroutines/unity/maths/random.hpp"
#include "coroutines/unity/scene/assets.hpp"
#include "coroutines/unity/scene/lookup.hpp"
#include "coroutines/unity/scene/on_load.hpp"
#include "coroutines/unity/scene/time.hpp"
#include "coroutines/unity/text/character.hpp"
#include "coroutines/unity/text/string.hpp"

namespace tracecmp::unity {

template <class... Parameters> using Action = Delegate<void(Parameters...)>;

/// `object.Equals(other)`, which is true of a destroyed object and null.
inline bool is_equal(const Ref<UnityObject>& object, const Ref<UnityObject>& other) {
    if (!object) throw_null_reference();
    return is_same(object, other);
}

/// For a switch on a string: the place of `value` among the cases, or else their number.
inline int case_of(Text value, std::initializer_list<Text> cases) {
    return static_cast<int>(std::ranges::find(cases, value) - cases.begin());
}

} // namespace tracecmp::unity
