// What `workshop new` writes. The files are those in templates/, with the exercise's name in place
// of @name@.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tracecmp::workshop {

/// Adds an exercise that already works, and makes the course if need be. `typed` is its name, which
/// ends in .cs for C#. It gives the files that it wrote. If it throws Trouble, it has written none.
std::vector<std::string> add_exercise(const std::filesystem::path& course, const std::string& typed,
                                      bool is_program);

} // namespace tracecmp::workshop
