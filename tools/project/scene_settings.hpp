// Turns the object that a script is saved on into --set values: its name, whether it is active, its
// place, and its parents and children. docs/reference/projects.md lists their names.
#pragma once

#include "tools/project/field_settings.hpp"
#include "tools/project/linked_file.hpp"
#include "tools/project/saved_scripts.hpp"

namespace tracecmp::project {

/// Which of an object's relatives the code could tell from none. Only those are put in the scene,
/// since each is one more object in every trace, and one more for a port to have.
struct RelativesSeen {
    bool parents = false;
    bool children = false;
    /// Whether it uses coordinates that are relative to the parent.
    bool local_space = false;
};

/// A value that an object has anyway is left out. Its usual name is that of the script's class.
FieldSettings scene_settings(const SavedScript& script, const std::string& usual_name,
                             RelativesSeen seen, AssetLibrary& library);

} // namespace tracecmp::project
