// How a user's compiled file speaks to the tracecmp that started it.
#pragma once

#include <string_view>

namespace tracecmp {

/// A watched program's replies share a pipe with its own output, so that the order of the two is
/// known. Each of its replies begins with this mark, which may stand in the middle of a line.
inline constexpr std::string_view reply_mark = "\x1E\x1Ftracecmp";

/// From now on replies begin with that mark.
void mark_replies() noexcept;

/// Writes one line to the parent. It is safe in a signal handler.
void reply(std::string_view line) noexcept;

} // namespace tracecmp
