// The files that `tracecmp new` writes. They are those in templates/, with the effect's name in
// place of @Name@ and @name@.
#pragma once

#include <string>
#include <vector>

#include "tools/support/files.hpp"

namespace tracecmp::starter {

/// The script, then its ports. Throws Trouble for a name that a class cannot have.
std::vector<NewFile> files_for(const std::string& name);

} // namespace tracecmp::starter
