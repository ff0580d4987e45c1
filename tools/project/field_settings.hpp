// Turns what Unity saved for a script into --set values. The YAML alone does not tell a bool from
// an int or a stale key from a field, so it is read by the shapes that the compiler gave the
// fields.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/project/linked_file.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::project {

struct FieldSettings {
    std::map<std::string, std::string> values;
    /// About values that could not be used as they are. Each names its field.
    std::vector<std::string> remarks;
    /// The names of the references that were saved as None.
    std::vector<std::string> unassigned;

    void merge(FieldSettings more);
};

/// Gives the value by which a field refers to the ScriptableObject with that id, in the file with
/// that guid. Throws Trouble if that cannot be read.
using AssetNamer = std::function<std::string(const std::string& guid, const std::string& id)>;

/// `overrides` has those of each instance, innermost first. `fields` is that key of the host's
/// reply to a compilation.
FieldSettings settings_from(const Properties& saved, const std::vector<Overrides>& overrides,
                            const trace::Json& fields, const AssetNamer& name_asset);

// overridden.cpp

/// A script's saved values, once the overrides of its instances are laid over its prefab's. Each
/// file may have a field under another name, if it was not saved since the field was renamed.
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
