#pragma once

#include <cstdint>
#include <utility>

#include "tools/support/trouble.hpp"

namespace tracecmp::serve {

/// A request that is not carried out. Its message goes to whoever asked.
class Refusal : public Trouble {
public:
    /// The values are HTTP's.
    enum class Why : std::uint16_t {
        malformed = 400,
        no_key = 401,
        forbidden = 403,
        not_found = 404,
        conflict = 409,
        too_large = 413,
        busy = 503,
    };

    template <class... Arguments>
    Refusal(Why cause, fmt::format_string<Arguments...> message, Arguments&&... arguments)
        : Trouble{message, std::forward<Arguments>(arguments)...}, why{cause} {}

    Why why;
};

using Why = Refusal::Why;

} // namespace tracecmp::serve
