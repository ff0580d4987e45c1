#pragma once

#include "tools/catalog/effect.hpp"
#include "tools/csharp/host.hpp"
#include "tools/subjects/subject.hpp"

namespace tracecmp::subjects {

/// The effect's C# original. Nothing is installed or compiled until it is started.
Subject csharp_subject(const catalog::Effect& effect, const csharp::Options& options = {});

/// The host's request to run it, for a caller that has more to ask.
trace::Json effect_request(const std::string& command, const catalog::Effect& effect,
                           const trace::Scenario& scenario, csharp::Runtime runtime,
                           csharp::Optimize optimize = csharp::Optimize::on);

} // namespace tracecmp::subjects
