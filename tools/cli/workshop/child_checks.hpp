// Checks many files at once. Each check is a run of `tracecmp workshop check` with a time limit, so
// whatever a file or its compiler does, it costs only its own outcome.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/workshop/overview.hpp"

namespace tracecmp::cli {

struct Attempt {
    /// As --course takes it.
    std::string course;
    const workshop::Exercise* exercise = nullptr;
    /// It is named after the exercise.
    std::filesystem::path file;
};

/// An outcome for each, in their order. As many run at a time as there are cores.
std::vector<workshop::Outcome> check_in_children(const std::vector<Attempt>& attempts);

} // namespace tracecmp::cli
