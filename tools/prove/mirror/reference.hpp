#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/catalog/effect.hpp"
#include "tools/csharp/runtime.hpp"
#include "tools/prove/mirror/probe.hpp"

namespace tracecmp::prove {

/// What Roslyn's class did.
struct Reference {
    std::vector<trace::Frame> frames;
    /// Managed bytes per instance, for those of the types asked about that exist.
    std::map<std::string, std::size_t> sizes;
    std::vector<Probe> probes;
};

Reference ask_roslyn(const catalog::Effect& effect, const trace::Scenario& scenario,
                     csharp::Runtime runtime, const std::set<std::string>& types_to_measure);

} // namespace tracecmp::prove
