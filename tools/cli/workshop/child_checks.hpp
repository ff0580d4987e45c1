// Checks many files at once. Each check is a run of `tracecmp workshop check` with a time limit, so
// whatever a file or its compiler does, it costs only its own outcome. The file of a class's
// attendee came over the network, so it is checked in a sandbox, as the server checks it.
#pragma once

#include <filesystem>
#include <vector>

#include "tools/workshop/course.hpp"
#include "tools/workshop/overview.hpp"

namespace tracecmp::cli {

struct Attempt {
    const workshop::Course* course = nullptr;
    const workshop::Exercise* exercise = nullptr;
    /// It is named after the exercise.
    std::filesystem::path file;
};

/// An outcome for each, in their order. As many run at a time as there are cores. Throws Trouble
/// if one needs a sandbox, and none can be made.
std::vector<workshop::Outcome> check_in_children(const std::vector<Attempt>& attempts);

} // namespace tracecmp::cli
