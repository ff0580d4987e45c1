// The files that make up a course, read into memory. This is all that differs between the shipped
// course and an instructor's own.
//
//   course.yaml    The version of this layout, the title, and any tracks.
//   NAME.md        A lesson. README.md is for the instructor, and is left out.
//   exercises/     For each exercise a YAML file that says how it is judged, and its starter.
//   solutions/  hints/
//   examples/      Whatever the lessons run.
//
// Pictures may lie anywhere. Nothing else belongs to the course, so nothing else reaches a learner.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/trace/source.hpp"

namespace tracecmp::workshop {

inline constexpr std::string_view course_file_name = "course.yaml";

/// It marks a learner's folder.
inline constexpr std::string_view workshop_marker = "workshop.version";

/// By its folder and its extension.
bool may_be_of_exercise(const std::filesystem::path& path);

struct CourseFiles {
    /// Where they were read, for messages.
    std::filesystem::path folder;
    /// By their paths from that folder. Examples and pictures are as they were saved, and the rest
    /// as source::read_source() gives it.
    std::map<std::string, std::string> texts;

    static CourseFiles shipped();
    /// Throws Trouble if it is no course, if a file cannot be read, or if it is too large.
    static CourseFiles read(const std::filesystem::path& folder);

    /// As a message names it.
    [[nodiscard]] std::string place_of(const std::string& path) const { return folder / path; }
    /// One of `texts`.
    [[nodiscard]] trace::Source source(const std::string& path) const {
        return {place_of(path), texts.at(path)};
    }
    /// Those that lie directly in that folder of the course. "" is its top.
    [[nodiscard]] std::vector<std::string> paths_in(const std::filesystem::path& part) const;
};

} // namespace tracecmp::workshop
