// A script's saved values, once the overrides of its instances are laid over its prefab's. Each
// file may have a field under another name, if it was not saved since the field was renamed.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/project/linked_file.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::project {

struct SavedFields {
    /// Under the names that the fields have now. What belongs to no field is gone.
    Properties values;
    /// The paths among those that only an override has. Their other parts keep their initializers.
    std::set<std::string> only_overridden;
};

/// `overrides` has those of each instance, innermost first. `fields` is as the host describes them.
SavedFields overridden(const Properties& saved, const std::vector<Overrides>& overrides,
                       const trace::Json& fields);

/// A class that holds its own kind has {"type": "outer", "name": …} there. `classes` has the shapes
/// on the way to that one, and this gives the one that is meant.
const trace::Json& unfolded(const trace::Json& shape,
                            const std::vector<const trace::Json*>& classes);

} // namespace tracecmp::project
