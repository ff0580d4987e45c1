#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/views/generated.hpp"

namespace tracecmp::views {

/// For each translated source, by the name of its run: where each of its lines came from.
using Origins = std::map<std::string, std::vector<trace::Place>>;

/// What a player says in place of the comparison's verdict and findings.
struct Headline {
    std::string word;
    std::string reason;
    /// The frame that it is about, or 0.
    int frame = 0;
};

/// A comparison, with what the stepper, the report and the pictures show beside it.
struct ReportedEffect {
    /// With every frame kept.
    trace::Comparison comparison;
    /// A C# source that was not run, to be shown beside those that were.
    std::optional<trace::Identity> original;
    std::vector<Generated> generated;
    /// The generated code is the subject, and the run only illustrates it. So a player is headed by
    /// the verdict on that code.
    bool is_about_generated = false;

    // Only a player in a frame has a use for the rest.
    Origins origins;
    std::optional<Headline> headline;
    /// If not, each trace is only a name for generated code to go by, and the headline says why.
    bool has_run = true;
};

} // namespace tracecmp::views
