// One of a catalog effect's C++ variants, as something that can be compared.
#pragma once

#include <string_view>

#include "tools/catalog/effect.hpp"
#include "tools/subjects/cpp_subject.hpp"

namespace tracecmp::subjects {

/// It runs in this process. Throws Trouble if the effect has no such variant.
Subject variant_subject(const catalog::Effect& effect, std::string_view variant,
                        awaitable::Frames frames = awaitable::Frames::from_heap);

/// The variant is compiled from its source, as a user's file is. That is how it gets another
/// compiler, another level of optimisation, or hooks. Throws Trouble unless it is lowered,
/// generator or awaitable.
Subject compiled_variant(const catalog::Effect& effect, std::string_view variant,
                         CppOptions options);

/// `built_in` is a variant that runs in this process. It gets events if it is the generator or the
/// awaitable.
Subject variant_with_events(Subject built_in, const catalog::Effect& effect, CppOptions options);

} // namespace tracecmp::subjects
