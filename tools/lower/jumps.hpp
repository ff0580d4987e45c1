// Loops, ifs and switches as labels and jumps. The order of the parts is Roslyn's, because the
// order of the machine's fields follows from it.
#pragma once

#include <cstdint>

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

enum class Flatten : std::uint8_t {
    /// Those with a yield, and those whose heading declares variables, as `case Enemy e:` does.
    where_needed,
    /// The analyses want this, so that they have only jumps to follow. It is never printed.
    everything,
};

/// The method has no foreach, using or lock left. Its blocks are kept, since they are the scopes.
Method to_jumps(Method method, Flatten which);

/// Whether some case has a guard or declares a variable.
bool has_patterns(const Switch& choice);

} // namespace tracecmp::lower
