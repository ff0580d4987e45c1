// The variants that are off by default.
#pragma once

#include <string>

#include "coroutines/draw/draw.hpp"
#include "tools/catalog/effect.hpp"

namespace tracecmp::catalog {

ExtraVariant time_warp_functor();
ExtraVariant time_warp_eager_runner();
ExtraVariant draw_variant(const std::string& effect, draw::Effect body);
ExtraVariant elements_of_variant(const std::string& effect, record::GeneratorEffect body);

} // namespace tracecmp::catalog
