// Turns what Unity saved for a script into --set values. The YAML alone does not tell a bool from
// an int or a stale key from a field, so it is read by the shapes that the compiler gave the
// fields.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/subjects/project/asset_file.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::subjects {

struct FieldSettings {
    std::map<std::string, std::string> values;
    /// About values that could not be used as they are. Each names its field.
    std::vector<std::string> remarks;
    /// The names of the references that were saved as None.
    std::vector<std::string> unassigned;
};

/// `fields` is that key of the host's reply to a compilation.
FieldSettings settings_from(const Properties& saved, const trace::Json& fields);

} // namespace tracecmp::subjects
