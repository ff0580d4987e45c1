#include "tools/workshop/course_files.hpp"

#include <ranges>

#include "tools/source/user_file.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/files.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/html/handout.hpp"

namespace tracecmp::workshop {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_course_mebibytes = 64;
constexpr int most_entries_searched = 50'000;

enum class Content : std::uint8_t { not_of_the_course, text, bytes };

Content content_at(const fs::path& path) {
    const std::string extension = path.extension();
    const fs::path part = path.parent_path();
    if (*path.begin() == "examples" || views::media_type_of(path)) return Content::bytes;
    const bool is_lesson =
        part.empty() && same_name(extension, ".md") && !same_name(path.stem().string(), "readme");
    return is_lesson || may_be_of_exercise(path) || path == course_file_name
               ? Content::text
               : Content::not_of_the_course;
}

/// Such as .git, an editor's swap file, or the ._ files of macOS.
bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

void require_course_in(const fs::path& folder) {
    std::error_code ignored;
    if (exists(folder / course_file_name, ignored)) return;
    if (exists(folder / "course.yml", ignored))
        throw Trouble{"{} must be named {}", (folder / "course.yml").string(), course_file_name};
    if (folder.filename() == course_file_name)
        throw Trouble{"a course is named by its folder: leave out {}", course_file_name};
    throw Trouble{"{} is no course, since {}: `tracecmp workshop new COURSE NAME` makes one, and "
                  "the shipped course is called builtin",
                  folder.string(),
                  is_directory(folder, ignored) ? "it has no course.yaml"
                                                : "there is no such folder"};
}

} // namespace

bool may_be_of_exercise(const fs::path& path) {
    const fs::path part = path.parent_path();
    return (part == "exercises" || part == "solutions" || part == "hints") &&
           has_name({".yaml", ".yml", ".cpp", ".cs", ".txt", ".md"}, path.extension().string());
}

CourseFiles CourseFiles::shipped() {
    CourseFiles files{"docs/workshop"};
    for (const auto& [path, text] : embedded_files()) {
        if (!is_under(path, files.folder)) continue;
        const fs::path within = fs::path{path}.lexically_relative(files.folder);
        if (!is_hidden(within) && content_at(within) != Content::not_of_the_course)
            files.texts.emplace(within, text);
    }
    return files;
}

CourseFiles CourseFiles::read(const fs::path& folder) {
    require_course_in(folder);
    CourseFiles files{folder};
    int entries = 0;
    std::size_t bytes = 0;
    using enum fs::directory_options;
    for (fs::recursive_directory_iterator entry{folder, follow_directory_symlink};
         entry != std::default_sentinel; ++entry) {
        const fs::path& path = entry->path();
        if (++entries > most_entries_searched) {
            throw Trouble{"{} holds more than {}: give the course a folder of its own",
                          folder.string(), counted(most_entries_searched, "file")};
        }
        // A learner's folder that was made inside the course is no part of it.
        std::error_code ignored;
        if (is_hidden(path) || exists(path / workshop_marker, ignored)) {
            entry.disable_recursion_pending();
            continue;
        }
        const fs::path within = path.lexically_relative(folder);
        const Content content = content_at(within);
        if (content == Content::not_of_the_course || entry->is_directory(ignored)) continue;

        source::check_user_file(path, most_course_mebibytes);
        bytes += entry->file_size();
        if (bytes > most_course_mebibytes << 20U)
            throw Trouble{"the course {} is larger than {} MiB", folder.string(),
                          most_course_mebibytes};
        files.texts[within] =
            content == Content::text ? source::read_source(path).text : read_file(path);
    }
    return files;
}

std::vector<std::string> CourseFiles::paths_in(const fs::path& part) const {
    std::vector<std::string> paths;
    for (const std::string& path : texts | std::views::keys) {
        if (fs::path{path}.parent_path() == part) paths.push_back(path);
    }
    return paths;
}

} // namespace tracecmp::workshop
