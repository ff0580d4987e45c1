#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/catalog/effect.hpp"
#include "tools/jobs/sandboxed/warm_cache.hpp"

namespace tracecmp::serve {

/// An effect's variants, as files of one's own that can be edited and run. By their names, which
/// are those that `tracecmp new` gives.
std::map<std::string, std::string> files_to_edit(const catalog::Effect& effect);

/// Whoever changes one of those files and compares it with the others does not wait while the
/// others are compiled.
std::vector<jobs::WarmUp> warm_ups_of_catalog();

} // namespace tracecmp::serve
