// A catalog effect's variant, compiled from its source as a user's file is. That is how it gets
// another compiler, another level of optimisation, or hooks.
#pragma once

#include <string_view>

#include "tools/catalog/effect.hpp"
#include "tools/subjects/cpp_subject.hpp"

namespace tracecmp::subjects {

/// Throws Trouble unless the variant is lowered, generator or awaitable.
trace::Subject compiled_variant(const catalog::Effect& effect, std::string_view variant,
                                CppOptions options);

/// `built_in` is a variant that runs in this process. It gets events if it is the generator or the
/// awaitable.
trace::Subject variant_with_events(trace::Subject built_in, const catalog::Effect& effect,
                                   CppOptions options);

} // namespace tracecmp::subjects
