// Gives a script the values that its project has saved for it. They become --set values of the
// scenario, so a C++ port beside the script gets them too, and a saved trace replays anywhere.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/project/project.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::project {

/// The value of --from, FILE[:OBJECT].
struct ValuesPlace {
    std::filesystem::path file;
    std::optional<std::string> object;
};

/// FILE is a path, from here or from the project, or the end of just one asset's path. `project`
/// may be null. Throws Trouble if there is no such file.
ValuesPlace place_named(const std::string& text, const Project* project);

struct ProjectValues {
    /// As --from takes it, or "the project" if only other scripts have values. Empty if none has.
    std::string place;
    std::map<std::string, std::string> values;
    std::vector<std::string> notices;
};

/// The scene is the object that the script is on, with its place, parents and children.
enum class Taken : std::uint8_t { fields, fields_and_scene };

/// `compiled` is the host's replies for the script. Without a `place` it takes the first in path
/// order. Throws Trouble if the script is not at that place.
ProjectValues values_for(const std::filesystem::path& script, const trace::Json& compiled,
                         const Project* project, const std::optional<ValuesPlace>& place,
                         Taken taken = Taken::fields_and_scene);

} // namespace tracecmp::project
