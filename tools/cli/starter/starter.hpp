// The files that `tracecmp new` writes. They are those in templates/, with the effect's name in
// place of @Name@ and @name@.
#pragma once

#include <string>
#include <vector>

namespace tracecmp::starter {

struct File {
    std::string name;
    std::string text;
};

/// The script, then its ports. Throws Trouble for a name that a class cannot have.
std::vector<File> files_for(const std::string& name);

/// Writes them all, or throws Trouble and leaves none of them behind. It overwrites nothing.
void create_all(const std::vector<File>& files);

} // namespace tracecmp::starter
