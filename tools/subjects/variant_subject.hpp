// One of a catalog effect's C++ variants, as something that can be compared.
#pragma once

#include <string_view>

#include "tools/catalog/effect.hpp"

namespace tracecmp::subjects {

/// It runs in this process. Throws Trouble if the effect has no such variant.
trace::Subject variant_subject(const catalog::Effect& effect, std::string_view variant,
                               awaitable::Frames frames = awaitable::Frames::from_heap);

} // namespace tracecmp::subjects
