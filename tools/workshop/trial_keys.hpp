// The keys of an exercise's YAML that describe a trial. Most have the name and the meaning of a
// flag.
#pragma once

#include "tools/workshop/exercise.hpp"
#include "tools/workshop/yaml_entry.hpp"

namespace tracecmp::workshop {

/// Each is bound to `trial`. They may stand at the top of the file, and in each item of `runs`.
/// `exercise` must know its language by the time that they are read.
std::vector<YamlEntry::Key> trial_keys(Trial& trial, const Exercise& exercise);

} // namespace tracecmp::workshop
