#pragma once

#include <map>
#include <string>

#include "tools/catalog/effect.hpp"

namespace tracecmp::serve {

/// An effect's variants, as files of one's own that can be edited and run. By their names, which
/// are those that `tracecmp new` gives.
std::map<std::string, std::string> files_to_edit(const catalog::Effect& effect);

} // namespace tracecmp::serve
