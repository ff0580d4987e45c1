// How far a learner is. It is found by running their files, and nothing records it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tools/workshop/folder.hpp"
#include "tools/workshop/judge.hpp"

namespace tracecmp::workshop {

enum class Standing : std::uint8_t { missing, not_started, not_yet, solved };

/// As the tables and the JSON have them, in that order.
inline constexpr auto standing_words =
    std::to_array<std::string_view>({"missing", "not started", "not yet", "solved"});

/// Empty if the file was edited, so that only a run can tell.
std::optional<Standing> standing_at_a_glance(const Exercise& exercise, const Folder& folder);
Standing standing_of(const Exercise& exercise, const Folder& folder);

/// The first that is not solved, from `from` on and going round. Null if all are.
const Exercise* next_unsolved(const Folder& folder, const Exercise* from = nullptr);

/// Judges the learner's file, edited or not. Throws Trouble for an attendee's, in a class's folder.
Judgement check(const Exercise& exercise, const Folder& folder);

} // namespace tracecmp::workshop
