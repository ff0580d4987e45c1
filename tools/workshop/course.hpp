// A course: lessons to read, and exercises to solve. course_files.hpp has the layout of its folder.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/workshop/exercise.hpp"

namespace tracecmp::workshop {

/// What the shipped course is called, where a course's folder could stand.
inline constexpr std::string_view builtin_course = "builtin";

struct Lesson {
    std::string file_name;
    std::string markdown;
};

struct Course {
    /// As in CourseChoice.
    std::string place;
    CourseFiles files;
    std::string title;
    /// With that of the track, if there is one.
    std::string full_title;
    /// A track is a choice among the lessons and exercises, such as those for a half day. With one,
    /// the two lists below have only that choice, and `files` still has all.
    std::optional<std::string> track;
    std::vector<std::string> track_names;
    std::vector<Lesson> lessons;
    std::vector<Exercise> exercises;

    /// By its name, its file, or its number from 1. Throws Trouble, with a suggestion.
    [[nodiscard]] const Exercise& exercise(std::string_view typed) const;
};

/// As the user names it.
struct CourseChoice {
    /// A folder, or builtin_course, which is also the default.
    std::optional<std::string> place;
    std::optional<std::string> track;

    /// What it leaves open is taken from `other`.
    [[nodiscard]] CourseChoice or_else(const CourseChoice& other) const {
        return {place ? place : other.place, track ? track : other.track};
    }
};

/// Reads and checks all of it, and runs nothing. Throws Trouble that names the file and the line.
Course open_course(const CourseChoice& choice = {});

/// For a folder that is brought up to date. What `choice` leaves open stays as it was, but for a
/// track that the course no longer has.
CourseChoice renewed_choice(const CourseChoice& choice, const CourseChoice& so_far);

} // namespace tracecmp::workshop
