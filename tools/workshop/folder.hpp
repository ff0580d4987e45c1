// A learner's folder. Every later release must open it, so it holds little, and no path:
//
//   workshop.version    "2". It marks the folder, and says which layout this is.
//   workshop.track      The name of the course's track, if the learner follows one.
//   material/           A copy of the course, so that the folder needs nothing outside itself.
//   NAME.cpp, NAME.cs   The learner's work. Whether it is solved is found by running it.
//   hints/NAME.txt      The hints that were asked for, each after "Hint N: ".
//   backups/NAME.N.cpp  What the Nth reset replaced.
//   backups/material.N  What material/ held before the course was changed for the Nth time.
//   compile_flags.txt   For clangd. It has this machine's paths, and is rewritten when they change.
//   README.md, examples/
//
// Version 1 has no material/ and no track. Its exercises are the first twelve of the shipped
// course.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/workshop/course.hpp"

namespace tracecmp::workshop {

/// Each function throws Trouble that names the file and the cause.
class Folder {
public:
    /// What create() has done.
    struct Changes {
        /// Of the learner's own files.
        int added = 0;
        /// Those that the learner had not touched, and that the course has since changed.
        int renewed = 0;
        /// Those that stay as the learner has them, though the course has a new file of that name.
        std::vector<std::string> kept;
        /// Those of exercises that the course no longer has.
        std::vector<std::string> dropped;
        /// Where an earlier copy of the course went.
        std::optional<std::filesystem::path> old_material;
    };

    /// Makes `path` a workshop for `course`, or brings it up to date if it is one. It overwrites no
    /// work of the learner's.
    static Changes create(const std::filesystem::path& path, const Course& course);

    /// Whether that path, from the top of a workshop, leads into what is not the learner's work.
    static bool keeps_for_itself(const std::filesystem::path& path);

    static bool is_at(const std::filesystem::path& path);
    /// The course and the track that the workshop at `path` follows.
    static CourseChoice choice_at(const std::filesystem::path& path);
    /// What `instead` names takes the place of the folder's own course or track.
    static Folder open(const std::filesystem::path& path, const CourseChoice& instead = {});
    /// The path of the workshop that the current folder is, or is inside. Empty if there is none.
    static std::optional<std::filesystem::path> around_here();

    /// For a folder that create() has just given this course. Many folders can share one.
    Folder(std::filesystem::path path, std::shared_ptr<const Course> course)
        : path_{std::move(path)}, course_{std::move(course)} {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const Course& course() const { return *course_; }
    /// Leaves alone a compile_flags.txt that is someone else's.
    void refresh_editor_flags() const;

    /// As short as the user would type it.
    [[nodiscard]] std::filesystem::path file_of(const Exercise& exercise) const;
    [[nodiscard]] bool is_missing(const Exercise& exercise) const;
    [[nodiscard]] bool is_untouched(const Exercise& exercise) const;

    [[nodiscard]] std::vector<std::string> hints_so_far(const Exercise& exercise) const;
    /// The hints so far, and one more if there is one.
    [[nodiscard]] std::vector<std::string> reveal_hint(const Exercise& exercise) const;
    /// Puts the starter back. Says where the learner's version went, if there was one to keep.
    [[nodiscard]] std::optional<std::filesystem::path> reset(const Exercise& exercise) const;
    /// Where the next backup of that file goes. The folder for it is made.
    [[nodiscard]] std::filesystem::path next_backup_of(const std::filesystem::path& file) const;

private:
    std::filesystem::path path_;
    std::shared_ptr<const Course> course_;
};

/// A course may change in any way, as long as its title or one of its exercises stays.
bool is_same_course(const Course& old, const Course& course);

/// What a learner gets to work on, by its path in their folder.
std::map<std::string, std::string> learner_files(const Course& course);

} // namespace tracecmp::workshop
