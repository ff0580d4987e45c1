// The run in which a mistake was found, as a learner may see it in a player.
#pragma once

#include <optional>

#include "tools/views/reported_effect.hpp"
#include "tools/workshop/mistake.hpp"

namespace tracecmp::workshop {

/// The attempt beside what the reference did, with nothing of how the reference is written. Empty
/// if the mistake was found without a run.
std::optional<views::ReportedEffect> player_of(const Mistake& mistake);

} // namespace tracecmp::workshop
