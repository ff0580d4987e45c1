#include "tools/workshop/course.hpp"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <set>

#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/yaml_entry.hpp"

namespace tracecmp::workshop {
namespace {

namespace fs = std::filesystem;

constexpr int course_version = 1;

bool is_source_file(const fs::path& path) {
    return path.extension() == ".cpp" || path.extension() == ".cs";
}

/// In the order of their names, with 2 before 10.
std::vector<Lesson> lessons_in(const CourseFiles& files) {
    std::vector<Lesson> lessons;
    for (const std::string& path : files.paths_in("")) {
        if (same_name(fs::path{path}.extension().string(), ".md"))
            lessons.push_back({path, files.texts.at(path)});
    }
    std::ranges::sort(lessons, [](const Lesson& a, const Lesson& b) {
        return strverscmp(a.file_name.c_str(), b.file_name.c_str()) < 0;
    });
    return lessons;
}

/// Such a file would otherwise be left out of the course without a word.
void refuse_unused_starters(const CourseFiles& files, const std::vector<Exercise>& exercises) {
    for (const std::string& path : files.paths_in("exercises")) {
        if (!is_source_file(path) ||
            std::ranges::contains(exercises, path, &Exercise::starter_path))
            continue;
        throw Trouble{"{} is the starter of no exercise: write {} with a line such as `task: Count "
                      "down from three`, or move the file to examples/",
                      files.place_of(path),
                      files.place_of(fs::path{path}.replace_extension(".yaml"))};
    }
}

/// By their numbers, and then those without one by their names.
std::vector<Exercise> exercises_in(const CourseFiles& files) {
    std::vector<Exercise> exercises;
    for (const std::string& path : files.paths_in("exercises")) {
        const fs::path extension = fs::path{path}.extension();
        if (extension != ".yaml" && extension != ".yml") continue;
        Exercise exercise = read_exercise(files, path);
        if (has_name(mapped(exercises, &Exercise::name), exercise.name)) {
            throw Trouble{"{} has the name of another exercise, if case, dashes and underscores "
                          "are left aside: rename one",
                          files.place_of(path)};
        }
        exercises.push_back(std::move(exercise));
    }
    refuse_unused_starters(files, exercises);
    std::ranges::stable_sort(exercises, {},
                             [](const Exercise& it) { return it.number.value_or(INT_MAX); });
    return exercises;
}

/// Whatever else lies beside the exercises' files, such as notes on grading, is not for learners.
void keep_only_named_files(Course& course) {
    std::set<std::string> named{"exercises/README.md"};
    for (const Exercise& exercise : course.exercises)
        named.insert(exercise.paths.begin(), exercise.paths.end());
    std::erase_if(course.files.texts, [&](const auto& file) {
        return may_be_of_exercise(file.first) && !named.contains(file.first);
    });
}

/// Those of `all` that `list` names, in its order.
template <class Item>
std::vector<Item> chosen(const YamlEntry& list, const std::vector<Item>& all,
                         std::string Item::* name) {
    const std::vector<std::string> names = mapped(all, name);
    std::vector<Item> items;
    for (const YamlEntry& entry : list.items()) {
        const Item& item = all[entry.choice(names)];
        if (std::ranges::contains(items, item.*name, name))
            entry.refuse(fmt::format("names {} twice", item.*name));
        items.push_back(item);
    }
    return items;
}

struct Track {
    std::string name;
    std::string title;
    std::vector<Lesson> lessons;
    std::vector<Exercise> exercises;
};

/// It has all the lessons, or all the exercises, unless it lists some.
Track read_track(const YamlEntry& entry, const Course& course) {
    Track track{entry.key(), entry.key(), course.lessons, course.exercises};
    entry.read_keys({{"title", [&](const YamlEntry& it) { track.title = it.text(); }},
                     {"lessons",
                      [&](const YamlEntry& it) {
                          track.lessons = chosen(it, course.lessons, &Lesson::file_name);
                      }},
                     {"exercises", [&](const YamlEntry& it) {
                          track.exercises = chosen(it, course.exercises, &Exercise::name);
                      }}});
    return track;
}

void keep_only(const std::string& name, const std::vector<Track>& tracks, Course& course) {
    const auto track = std::ranges::find(tracks, name, &Track::name);
    if (track == tracks.end()) {
        throw Trouble{"the course has no track '{}': {}", name,
                      tracks.empty() ? "its course.yaml has none"
                                     : suggestion(name, course.track_names)};
    }
    course.track = name;
    course.full_title += ": " + track->title;
    course.lessons = track->lessons;
    course.exercises = track->exercises;
}

/// Before the keys are checked, since a later version may have more of them.
void refuse_later_version(const YamlEntry& yaml) {
    for (const YamlEntry& entry : yaml.entries()) {
        if (entry.key() != "version" || entry.integer(1) <= course_version) continue;
        entry.refuse(
            fmt::format("is {}, and this tracecmp opens courses up to version {}: upgrade it",
                        entry.text(), course_version));
    }
}

} // namespace

const Exercise& Course::exercise(std::string_view typed) const {
    const std::string wanted =
        is_source_file(typed) ? fs::path{typed}.stem().string() : std::string{typed};
    std::vector<std::string> names;
    for (const Exercise& candidate : exercises) {
        names.push_back(candidate.name);
        if (same_name(wanted, candidate.name) || wanted == std::to_string(names.size()))
            return candidate;
    }
    throw Trouble{"there is no exercise '{}': {}", typed,
                  suggestion(wanted, names, "`tracecmp workshop list` shows them all")};
}

Course open_course(const CourseChoice& choice) {
    const std::string place = choice.place.value_or(std::string{builtin_course});
    Course course{place,
                  place == builtin_course ? CourseFiles::shipped() : CourseFiles::read(place)};
    const YamlEntry yaml = YamlEntry::of_file(course.files.source(std::string{course_file_name}));
    refuse_later_version(yaml);
    course.lessons = lessons_in(course.files);
    course.exercises = exercises_in(course.files);

    std::vector<Track> tracks;
    const auto read_tracks = [&](const YamlEntry& entry) {
        for (const YamlEntry& track : entry.entries()) tracks.push_back(read_track(track, course));
    };
    yaml.read_keys(
        {{"version", nullptr, "version: 1"},
         {"title", [&](const YamlEntry& it) { course.title = it.text(); }, "title: My course"},
         {"tracks", read_tracks}});
    course.full_title = course.title;
    course.track_names = mapped(tracks, &Track::name);
    keep_only_named_files(course);
    if (choice.track) keep_only(*choice.track, tracks, course);
    return course;
}

CourseChoice renewed_choice(const CourseChoice& choice, const CourseChoice& so_far) {
    CourseChoice renewed = choice.or_else(so_far);
    if (!choice.track && so_far.track &&
        !std::ranges::contains(open_course({renewed.place}).track_names, so_far.track))
        renewed.track.reset();
    return renewed;
}

} // namespace tracecmp::workshop
