// A course as one HTML file: its contents, its lessons and its exercises. Where a lesson runs a
// command there is a player, which is the report's page in a frame. handout/ has the page around.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/views/html/report.hpp"

namespace tracecmp::views {

struct Handout {
    /// A command of a lesson that has a player, or that has failed.
    struct Command {
        /// The CodeBlock::line of the block that it stands in.
        int block = 0;
        std::string text;
        /// Its index in `runs`.
        std::optional<std::size_t> run;
        std::string failure;
    };
    struct Lesson {
        std::string file_name;
        std::string markdown;
        std::vector<Command> commands;
    };
    struct Exercise {
        std::string name;
        std::string task;
        std::string file_name;
    };

    std::string title;
    std::vector<Lesson> lessons;
    std::vector<Exercise> exercises;
    /// Each is the pages of one player. Commands that are the same share one.
    std::vector<std::vector<ReportedEffect>> runs;
    /// The bytes of the files that a lesson may show as pictures, by their paths from the lessons.
    std::map<std::string, std::string> files;

    [[nodiscard]] bool has_failure() const;
    /// "2 lessons, 5 players and 1 exercise"
    [[nodiscard]] std::string contents_in_words() const;
};

/// A picture or a heading that a lesson refers to, and that is not there.
struct BrokenReference {
    std::string lesson;
    int line = 0;
    std::string cause;
};

struct HandoutPage {
    std::string html;
    std::vector<BrokenReference> broken;
};

HandoutPage html_handout(const Handout& handout);

/// "image/png". Empty unless it is a picture that a handout can embed.
std::optional<std::string> media_type_of(const std::filesystem::path& picture);

/// The data: URL of that one of `files`. Empty if it is not there, or is no such picture. Shown by
/// an img element, even an SVG file runs no script and makes no request.
std::optional<std::string> picture_url(const std::map<std::string, std::string>& files,
                                       const std::filesystem::path& path);

} // namespace tracecmp::views
