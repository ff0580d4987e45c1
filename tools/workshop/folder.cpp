#include "tools/workshop/folder.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/ranges.h>

#include "tools/process/scratch_folder.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::workshop {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view track_name = "workshop.track";
constexpr std::string_view material_name = "material";
constexpr int layout_version = 2;
constexpr std::size_t exercises_of_version_1 = 12;

/// Even a broken link counts: it is something of the learner's.
bool is_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

std::string text_of(const fs::path& path) { return source::read_source(path).text; }

/// Says whether it wrote.
bool write_if_absent(const fs::path& path, std::string_view text) {
    if (is_taken(path)) return false;
    make_folder(path.parent_path());
    write_file(path, text);
    return true;
}

int version_at(const fs::path& path) {
    const fs::path marker = path / workshop_marker;
    if (!is_taken(marker))
        throw Trouble{"{} is not a workshop, since it has no {}", path.string(), workshop_marker};
    int version = 0;
    std::istringstream{text_of(marker)} >> version;
    if (version < 1) {
        throw Trouble{"{} is damaged: it should hold the number {}", marker.string(),
                      is_taken(path / material_name) ? layout_version : 1};
    }
    if (version > layout_version) {
        throw Trouble{"{} says {}, and this tracecmp opens workshops up to version {}: upgrade it",
                      marker.string(), version, layout_version};
    }
    return version;
}

/// backups/STEM.N.EXTENSION in the workshop at `path`.
fs::path free_backup_path(const fs::path& path, const fs::path& file) {
    fs::path backup;
    for (int number = 1; backup.empty() || is_taken(backup); ++number) {
        backup = path / "backups" /
                 fmt::format("{}.{}{}", file.stem().string(), number, file.extension().string());
    }
    make_folder(backup.parent_path());
    return backup;
}

/// Moves `file`, which lies at the top of its workshop, and says where to.
fs::path back_up(const fs::path& file) {
    fs::path backup = free_backup_path(file.parent_path(), file);
    std::error_code error;
    fs::rename(file, backup, error);
    if (error) throw Trouble{"cannot write {}: {}", backup.string(), error.message()};
    return backup;
}

/// All of the course that the workshop at `path` has now. Empty if that copy is missing or damaged,
/// since create() is how it is mended.
std::optional<Course> course_so_far(const fs::path& path) {
    if (!Folder::is_at(path)) return std::nullopt;
    const CourseChoice choice = Folder::choice_at(path);
    try {
        return open_course({choice.place});
    } catch (const Trouble&) {
        return std::nullopt;
    }
}

void refuse_another_course(const fs::path& path, const Course& old, const Course& course) {
    if (is_same_course(old, course)) return;
    throw Trouble{"{} is a workshop of another course, '{}': choose a new folder for '{}'",
                  path.string(), old.title, course.title};
}

/// Puts the whole copy in place at once, so that an interruption leaves no half of a course.
std::optional<fs::path> replace_material(const fs::path& path, const CourseFiles& files) {
    const process::ScratchFolder scratch{path};
    for (const auto& [name, text] : files.texts)
        write_if_absent(scratch.path() / material_name / name, text);
    std::optional<fs::path> backup;
    if (is_taken(path / material_name)) backup = back_up(path / material_name);
    fs::rename(scratch.path() / material_name, path / material_name);
    return backup;
}

std::vector<std::string> files_dropped(const fs::path& path, const Course& old,
                                       const Course& course) {
    std::vector<std::string> files;
    for (const Exercise& exercise : old.exercises) {
        // The first path is that of its YAML file, which a course keeps whatever the track.
        if (!course.files.texts.contains(exercise.paths.front()) &&
            is_taken(path / exercise.file_name()))
            files.push_back(exercise.file_name());
    }
    return files;
}

fs::path hint_record(const fs::path& path, const Exercise& exercise) {
    return path / "hints" / (exercise.name + ".txt");
}

std::string hint_label(std::size_t number) { return fmt::format("Hint {}: ", number); }

bool holds(const fs::path& file, const std::string& text) {
    std::error_code ignored;
    return file_size(file, ignored) == text.size() && read_file(file) == text;
}

} // namespace

bool is_same_course(const Course& old, const Course& course) {
    const auto stays = [&](const Exercise& it) {
        return course.files.texts.contains(it.starter_path);
    };
    return course.title == old.title || std::ranges::any_of(old.exercises, stays);
}

std::map<std::string, std::string> learner_files(const Course& course) {
    std::map<std::string, std::string> files;
    for (const auto& [path, text] : course.files.texts) {
        if (path.starts_with("examples/")) files[path] = text;
    }
    for (const Exercise& exercise : course.exercises)
        files[exercise.file_name()] = exercise.starter;
    const auto own_readme = course.files.texts.find("exercises/README.md");
    files["README.md"] = own_readme != course.files.texts.end()
                             ? own_readme->second
                             : embedded_file("docs/workshop/exercises/README.md");
    return files;
}

Folder::Changes Folder::create(const fs::path& path, const Course& course) {
    if (is_taken(path / course_file_name))
        throw Trouble{"{} is a course: give the learner a folder of their own", path.string()};
    const std::optional<Course> old = course_so_far(path);
    if (old) refuse_another_course(path, *old, course);
    make_folder(path);

    Changes changes;
    const auto old_files = old ? learner_files(*old) : std::map<std::string, std::string>{};
    for (const auto& [name, text] : learner_files(course)) {
        const auto before = old_files.find(name);
        const bool is_new = before == old_files.end();
        if (write_if_absent(path / name, text)) {
            ++changes.added;
        } else if ((!is_new && before->second == text) || holds(path / name, text)) {
            continue;
        } else if (!is_new && holds(path / name, before->second)) {
            write_file(path / name, text);
            ++changes.renewed;
        } else {
            changes.kept.push_back(name);
        }
    }
    if (old) changes.dropped = files_dropped(path, *old, course);
    const bool has_version = is_at(path) && version_at(path) == layout_version;
    if (!has_version || !old || old->files.texts != course.files.texts)
        changes.old_material = replace_material(path, course.files);
    if (course.track)
        write_file(path / track_name, *course.track + '\n');
    else
        fs::remove(path / track_name);
    // Last, so that a folder of version 1 stays one until it has all that version 2 needs.
    if (!has_version) write_file(path / workshop_marker, fmt::format("{}\n", layout_version));
    return changes;
}

bool Folder::keeps_for_itself(const fs::path& path) {
    // A course.yaml would make it pass for a course.
    const auto names = std::to_array<std::string_view>(
        {material_name, "hints", "backups", track_name, workshop_marker, course_file_name,
         "compile_flags.txt", "readme.md"});
    return std::ranges::contains(names, in_lower_case(path.begin()->native()));
}

bool Folder::is_at(const fs::path& path) { return is_taken(path / workshop_marker); }

CourseChoice Folder::choice_at(const fs::path& path) {
    if (version_at(path) == 1) return {};
    CourseChoice choice{path / material_name};
    if (is_taken(path / track_name)) choice.track = trimmed(text_of(path / track_name));
    return choice;
}

Folder Folder::open(const fs::path& path, const CourseChoice& instead) {
    const CourseChoice own = choice_at(path);
    if (own.place && !instead.place && !is_taken(path / material_name / course_file_name)) {
        throw Trouble{"{} is missing: `tracecmp workshop init {} --course COURSE` brings it back, "
                      "and keeps your work. The shipped course is called builtin",
                      (path / material_name / course_file_name).string(),
                      path.empty() ? "." : path.string()};
    }
    Course course = open_course(instead.or_else(own));
    if (!own.place && course.place == builtin_course && !course.track)
        course.exercises.resize(exercises_of_version_1);
    return {path, std::make_shared<const Course>(std::move(course))};
}

std::optional<fs::path> Folder::around_here() {
    fs::path way_up;
    for (fs::path folder = fs::current_path();; folder = folder.parent_path(), way_up /= "..") {
        if (is_at(folder)) return way_up;
        if (folder == folder.root_path()) return std::nullopt;
    }
}

void Folder::refresh_editor_flags() const {
    const fs::path file = path_ / "compile_flags.txt";
    const std::vector<std::string> flags = toolchain::editor_flags();
    if (is_taken(file)) {
        const std::string old = text_of(file);
        const bool ours = old.contains("tools/entry/entry.hpp");
        const auto is_there = [&](const std::string& flag) { return old.contains(flag + '\n'); };
        if (!ours || std::ranges::all_of(flags, is_there)) return;
    }
    write_file(file, fmt::format("{}\n", fmt::join(flags, "\n")));
}

fs::path Folder::file_of(const Exercise& exercise) const { return path_ / exercise.file_name(); }

bool Folder::is_missing(const Exercise& exercise) const { return !is_taken(file_of(exercise)); }

bool Folder::is_untouched(const Exercise& exercise) const {
    try {
        // If another copy of the course is judging, the folder's own may have an older starter.
        const std::string text = text_of(file_of(exercise));
        return text == exercise.starter ||
               holds(path_ / material_name / exercise.starter_path, text);
    } catch (const Trouble&) {
        return false; // Whatever it is, it is not the starter. Judging it says more.
    }
}

std::vector<std::string> Folder::hints_so_far(const Exercise& exercise) const {
    const fs::path record = hint_record(path_, exercise);
    const std::string lines = '\n' + (is_taken(record) ? text_of(record) : "");
    std::vector<std::string> hints;
    for (const std::string& hint : exercise.hints) {
        if (!lines.contains('\n' + hint_label(hints.size() + 1))) break;
        hints.push_back(hint);
    }
    return hints;
}

std::vector<std::string> Folder::reveal_hint(const Exercise& exercise) const {
    std::vector<std::string> hints = hints_so_far(exercise);
    if (hints.size() == exercise.hints.size()) return hints;
    hints.push_back(exercise.hints[hints.size()]);
    const fs::path record = hint_record(path_, exercise);
    make_folder(record.parent_path());
    write_file(record, fmt::format("{}{}{}\n", is_taken(record) ? text_of(record) : "",
                                   hint_label(hints.size()), hints.back()));
    return hints;
}

fs::path Folder::next_backup_of(const fs::path& file) const {
    return free_backup_path(path_, file);
}

std::optional<fs::path> Folder::reset(const Exercise& exercise) const {
    if (is_untouched(exercise) || write_if_absent(file_of(exercise), exercise.starter)) return {};
    fs::path backup = back_up(file_of(exercise));
    write_file(file_of(exercise), exercise.starter);
    return backup;
}

} // namespace tracecmp::workshop
