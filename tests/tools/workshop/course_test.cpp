// Reading a course. Nothing here is compiled or run.
#include <random>

#include "tests/tools/workshop/author.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/new_exercise.hpp"

namespace tracecmp::testing::course_test {
namespace {

namespace fs = std::filesystem;
using workshop::Course;
using workshop::Exercise;

/// It has the one exercise `walk`.
struct OwnCourse : Author {
    OwnCourse() { workshop::add_exercise(*this / "mine", "walk", /*is_program=*/false); }

    [[nodiscard]] Course open(const std::optional<std::string>& track = {}) const {
        return workshop::open_course({*this / "mine", track});
    }
    /// With the paths from the author's folder. Empty if the course opens.
    [[nodiscard]] std::string refusal(const std::optional<std::string>& track = {}) const {
        try {
            std::ignore = open(track);
            return {};
        } catch (const Trouble& trouble) {
            std::string text = trouble.what();
            replace_all(text, (*this / "").native(), "");
            return text;
        }
    }
};

TEST_CASE("A fault in an exercise's YAML is named with its line and a way out", "[workshop]") {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"task: A\nmax-alocations: 0",
         "2: `max-alocations` is no key here: did you mean max-allocations?"},
        {"taks: A", "1: `taks` is no key here: did you mean task?"},
        {"task: A\nruns:\n  - {}\n  - stop_at: 2",
         "4: `stop_at` is no key here: did you mean stop-at?"},
        {"", "1: the file has no `task`: add a line such as `task: Count down from three`"},
        {"task: A\nseed: 1\nseed: 2", "3: `seed` is on line 2 too"},
        {"task: Step one: walk", "1: this is not YAML"},
        {"task: A\n---\nseed: 2", "3: a second document begins here"},
        {"task: A\nseed:\u00A01\nframes: 2", "2: this line has a no-break space"},
        {"task:A", "1: the file must hold lines such as `name: value`, with a space"},
        {"task: A\nagainst: Faed", "2: `against` cannot be 'Faed': did you mean Fade?"},
        {"task: A\nagainst: Fade\nvariant: functor", "3: `variant` cannot be 'functor'"},
        {"task: A\nvariant: generator", "2: `variant` needs an effect of the catalog"},
        {"task: A\nwritten-as: async",
         "2: `written-as` cannot be 'async': choose from state-machine, "},
        {"task: A\nmachine-fields: maybe",
         "2: `machine-fields` must be true or false, not 'maybe'"},
        {"task: A\nframes: 0", "2: `frames` must be a whole number"},
        {"task: A\ndt: 0,02", "2: `dt` must be a number from 0 to 3600, not '0,02'"},
        {"task: A\ndt: [1/60, 0]", "2: `dt` must be a number of seconds above 0"},
        {"task: A\nset:\n  tint: #f80", "3: `tint` has no value"},
        {"task: A\nignore: [log, colour]", "2: `ignore` cannot be 'colour': did you mean color?"},
        {"task: A\npress: {f: 3}", "2: `press` does not apply to C++"},
        {"task: A\nkeep: int main()", "2: `keep` has code that is not in the starter"},
        {"task: A\n\nsolution: solutions/wlak.cpp",
         "3: `solution` names a file, but mine/solutions/wlak.cpp is missing: did you mean walk?"},
        {"task: A\nhints: ../../secret.txt", "2: `hints` must name a .txt file in hints/"},
        {"task: A\nruns: &all [*all]", "2: `runs` must hold lines"}};
    const OwnCourse course;
    for (const auto& [yaml, complaint] : faults) {
        course.write("mine/exercises/walk.yaml", yaml + '\n');
        CHECK_THAT(course.refusal(), ContainsSubstring("mine/exercises/walk.yaml:" + complaint));
    }
}

TEST_CASE("A file that a course lacks, or would leave out, is named", "[workshop]") {
    const OwnCourse course;
    course.write("mine/exercises/run.cs", "");
    CHECK_THAT(course.refusal(), ContainsSubstring("mine/exercises/run.cs is the starter of no "
                                                   "exercise: write mine/exercises/run.yaml"));
    course.write("mine/exercises/run.yaml", "task: Run\n");
    CHECK_THAT(course.refusal(), ContainsSubstring("mine/solutions/run.cs is missing: write that"));
    course.write("mine/solutions/run.cs", "");
    CHECK(course.open().exercise("2").hints.empty());

    course.write("mine/course.yaml", "version: 2\ncolour: red\n");
    CHECK_THAT(course.refusal(), ContainsSubstring("opens courses up to version 1: upgrade it"));
    course.write("mine/course.yaml", "title: Mine\n");
    CHECK_THAT(course.refusal(), ContainsSubstring("add a line such as `version: 1`"));
    fs::rename(course / "mine/course.yaml", course / "mine/course.yml");
    CHECK(course.refusal() == "mine/course.yml must be named course.yaml");
}

TEST_CASE("Each run of an exercise has its own keys on top of the file's", "[workshop]") {
    const OwnCourse course;
    course.write("mine/exercises/walk.yaml", R"(runs:
  - {}
  - {against: solution, seed: 3, set: {to: [1, 0, 0]}, max-bytes: 8}
task: Walk
against: Fade
seed: 2
dt: [1/50, 0.4]
set: {steps: 5}
)");
    const std::vector<workshop::Trial> trials = course.open().exercise("walk").trials;
    REQUIRE(trials.size() == 2);
    CHECK(trials[0].effect == "Fade");
    CHECK(trials[0].request.scenario.seed == 2);
    CHECK_FALSE(trials[0].budget.is_set());
    CHECK_FALSE(trials[1].effect);
    CHECK(trials[1].request.scenario.seed == 3);
    CHECK(trials[1].request.scenario.dt == std::vector{0.02f, 0.4f});
    CHECK(trials[1].request.scenario.parameters ==
          std::map<std::string, std::string>{{"steps", "5"}, {"to", "1,0,0"}});
    CHECK(trials[1].budget.bytes == 8);
}

TEST_CASE("A course that was saved on Windows or a Mac reads as a clean one does", "[workshop]") {
    const OwnCourse course;
    course.write("mine/hints/walk.txt", "A hint that\nis wrapped.\n \n\nAnother.");
    const Course clean = course.open();
    CHECK(clean.exercise("walk").hints == Words{"A hint that is wrapped.", "Another."});

    for (auto [path, text] : clean.files.texts) {
        replace_all(text, "\n", "\r\n");
        std::string utf16 = "\xFF\xFE";
        for (const char letter : text) utf16 += {letter, '\0'};
        course.write("mine/" + path, path.ends_with(".yaml") ? utf16 : "\xEF\xBB\xBF" + text);
    }
    for (const char* litter : {"exercises/._walk.yaml", "exercises/walk.cpp~", "hints/Thumbs.db",
                               ".git/x.png", "README.md", "notes/exam.md"})
        course.write(std::string{"mine/"} + litter, std::string(4, '\0'));
    course.write("mine/solutions/grading.md", "Not for learners.");
    CHECK(course.open().files.texts == clean.files.texts);
}

TEST_CASE("Lessons and exercises are in order, and a track chooses among them", "[workshop]") {
    const OwnCourse course;
    workshop::add_exercise(course / "mine", "amble.cs", /*is_program=*/false);
    course.write("mine/10-last.md", "");
    course.write("mine/9-next.md", "");
    course.appends("mine/course.yaml", "tracks:\n  short:\n    exercises: [amble]\n");
    CHECK(mapped(course.open().exercises, &Exercise::file_name) == Words{"walk.cpp", "amble.cs"});
    CHECK(mapped(course.open("short").lessons, &workshop::Lesson::file_name) ==
          Words{"01-first-lesson.md", "9-next.md", "10-last.md"});
    CHECK(mapped(course.open("short").exercises, &Exercise::name) == Words{"amble"});
    CHECK(course.refusal("shrot") == "the course has no track 'shrot': did you mean short?");

    course.appends("mine/course.yaml", "    lessons:\n      - 9-nxt.md\n");
    CHECK(course.refusal() ==
          "mine/course.yaml:7: `lessons` cannot be '9-nxt.md': did you mean 9-next.md?");
}

TEST_CASE("The shipped course is the same, built in or read from its folder", "[workshop]") {
    CHECK(workshop::open_course({source_dir() / "docs/workshop"}).files.texts ==
          shipped_course().files.texts);
    // Folders of version 1 have these, under these numbers.
    CHECK(mapped(shipped_course().exercises | std::views::take(12), &Exercise::name) ==
          Words{"lower_counter", "lower_fade", "lower_time_warp", "hoist_local",
                "heartbeat_garbage", "functor_to_generator", "runner_steps_twice",
                "dangling_reference", "dangling_capture", "next_frame_awaiter", "promise_type",
                "lower_finally"});
}

TEST_CASE("A YAML file with a slip in it opens, or is refused at one of its lines", "[workshop]") {
    const OwnCourse course;
    const std::string clean = course.reads("mine/exercises/walk.yaml");
    constexpr std::string_view slips = "\t :-[]{}'\"#&*!|>,\nx0";
    std::mt19937 random{27}; // NOLINT(bugprone-random-generator-seed): a failure must repeat.
    for (int round = 0; round < 300; ++round) {
        std::string text = clean;
        text.replace(random() % text.size(), random() % 3, 1, slips[random() % slips.size()]);
        course.write("mine/exercises/walk.yaml", text);
        const std::string refusal = course.refusal();
        INFO(text << refusal);
        CHECK((refusal.empty() || refusal.starts_with("mine/exercises/walk.yaml:")));
    }
}

TEST_CASE("workshop new refuses what would harm a course, and then writes nothing", "[workshop]") {
    const OwnCourse course;
    check_refused(course.types({"new", "mine", "Walk.cs"}), "already has the exercise walk");
    for (const char* name : {"../up", "two words", "7", "walk.py"})
        check_refused(course.types({"new", "mine", name}), "an exercise cannot be named");
    check_refused(course.types({"new", "builtin", "walk"}), "cannot be changed");
    check_refused(course.types({"new", "mine"}), "needs a COURSE and a NAME");
    check_refused(course.types({"new", "mine", "run", "--track", "a"}), "and not to new");

    course.write("mine/hints/run.txt", "mine");
    check_refused(course.types({"new", "mine", "run"}), "mine/hints/run.txt is already there");
    CHECK(course.open().exercises.size() == 1);
    CHECK(course.reads("mine/hints/run.txt") == "mine");
}

} // namespace
} // namespace tracecmp::testing::course_test
