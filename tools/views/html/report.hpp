// The HTML report: one file that needs no toolchain and no network. The page is the ordinary HTML,
// CSS and JavaScript in page/. This side only turns comparisons into its data, and joins the parts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/views/generated.hpp"

namespace tracecmp::views {

struct ReportedEffect {
    /// With every frame kept.
    trace::Comparison comparison;
    /// A C# source that was not run, to be shown beside those that were.
    std::optional<trace::Source> original;
    std::vector<Generated> generated;
};

/// `effects` must not be empty.
std::string html_report(const std::vector<ReportedEffect>& effects);

} // namespace tracecmp::views
