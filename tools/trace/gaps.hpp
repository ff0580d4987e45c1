// What a comparison left out. EQUIVALENT speaks only of what was compared, so every view that gives
// a verdict gives these with it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"

namespace tracecmp::trace {

struct Gap {
    enum class Kind : std::uint8_t {
        missing,     ///< An operand has it, and it could not be compared.
        frame_limit, ///< The run was ended while an effect was still going.
        accepted,    ///< The user asked to leave it out, or no operand has it.
    };
    Kind kind = Kind::missing;
    /// A sentence without its full stop. Not yet printable().
    std::string text;
};

/// The texts of the gaps, or of those of one kind.
std::vector<std::string> not_compared(const Comparison& comparison,
                                      std::optional<Gap::Kind> kind = {});

/// Whether some code never ran, and the user has not accepted that.
bool misses_unreached(const Comparison& comparison);

/// Whether --strict was given, and some code never ran or a gap was not accepted.
bool fails_strictness(const Comparison& comparison);

/// The main aspects that at least two operands have, and that are not ignored.
std::vector<Aspect> shared_aspects(const Comparison& comparison);

/// An operand that shares no main aspect with any other. Null if there is none.
const Trace* incomparable_trace(const Comparison& comparison);

} // namespace tracecmp::trace
