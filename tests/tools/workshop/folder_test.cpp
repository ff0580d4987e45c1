#include "tests/tools/workshop/learner.hpp"

namespace tracecmp::testing::folder_test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("init adds what is missing and overwrites nothing", "[workshop]") {
    const Learner learner;
    for (const char* file : {"lower_fade.cpp", "README.md", "compile_flags.txt"})
        learner.writes(file, "mine");
    fs::remove(learner.folder / "hoist_local.cpp");
    CHECK_THAT(learner.types({"check", "hoist_local"}).out, ContainsSubstring("is missing"));

    CHECK_THAT(learner.types({"init", "."}).out, ContainsSubstring("Added 1 file to"));
    for (const char* file : {"lower_fade.cpp", "README.md", "compile_flags.txt"})
        CHECK(learner.reads(file) == "mine");
    CHECK(learner.reads("hoist_local.cpp") == shipped_course().exercise("hoist_local").starter);
}

TEST_CASE("every reset keeps the version that it replaces", "[workshop]") {
    const Learner learner;
    CHECK_THAT(learner.types({"reset", "lower_fade"}).out, !ContainsSubstring("backups"));
    learner.writes("lower_fade.cpp", "first try");
    CHECK_THAT(learner.types({"reset", "2"}).out, ContainsSubstring("backups/lower_fade.1.cpp"));
    learner.writes("lower_fade.cpp", "second try");
    CHECK(learner.types({"reset", "lower_fade.cpp"}).status == 0);

    CHECK(learner.reads("backups/lower_fade.1.cpp") == "first try");
    CHECK(learner.reads("backups/lower_fade.2.cpp") == "second try");
    CHECK(learner.reads("lower_fade.cpp") == shipped_course().exercise("lower_fade").starter);
}

TEST_CASE("a reset that can keep no backup leaves the work alone", "[workshop]") {
    const Learner learner;
    learner.writes("lower_fade.cpp", "my work");
    learner.writes("backups", "a file in the folder's way");
    check_refused(learner.types({"reset", "lower_fade"}), "backups");
    CHECK(learner.reads("lower_fade.cpp") == "my work");
}

TEST_CASE("hints come one at a time, and then point to the solution", "[workshop]") {
    const Learner learner;
    const auto hint = [&] { return learner.types({"hint", "lower-counter"}).out; };
    CHECK_THAT(hint(), ContainsSubstring("Hint 1 of 3") && !ContainsSubstring("Hint 2"));
    CHECK_THAT(hint(), ContainsSubstring("Hint 2 of 3") && !ContainsSubstring("Hint 3"));
    const std::string all = hint();
    CHECK_THAT(all, ContainsSubstring("Hint 3 of 3") && ContainsSubstring("workshop solution"));
    CHECK(hint() == all);

    for (const workshop::Exercise& exercise : shipped_course().exercises)
        CHECK(exercise.hints.size() == 3);
}

TEST_CASE("a folder of version 1, moved from another machine, keeps its progress", "[workshop]") {
    Learner learner;
    learner.folder = learner.home.path() / "moved";
    fs::create_directories(learner.folder / "hints");
    learner.writes("workshop.version", "1\r\n");
    learner.writes("compile_flags.txt", "-I/gone\n-include\n/gone/tools/entry/entry.hpp\n");
    learner.writes("hints/lower_fade.txt", "Hint 1: as an earlier release put it\n");
    learner.writes("lower_counter.cpp", shipped_course().exercise("lower_counter").solution);
    learner.writes("lower_fade.cpp", shipped_course().exercise("lower_fade").starter);
    learner.writes("hoist_local.cpp", std::string(8, '\0'));

    const Ran list = tracecmp({"workshop", "list"}, {.folder = learner.folder / "hints"});
    for (const char* word : {" solved\n", " not started\n", " missing\n", " not yet\n", "1 of 12"})
        CHECK_THAT(list.out, ContainsSubstring(word));
    CHECK_THAT(learner.types({"hint", "lower_fade"}).out, ContainsSubstring("Hint 2 of 3"));

    const std::string flags = learner.reads("compile_flags.txt");
    const std::size_t header = flags.find("-include\n") + 9;
    CHECK(fs::exists(flags.substr(header, flags.find('\n', header) - header)));
}

TEST_CASE("check without a name scores all, and shows the first that is unsolved", "[workshop]") {
    const Learner learner;
    learner.writes("lower_counter.cpp", std::string(8, '\0'));
    const Ran ran = learner.types({"check"});
    CHECK(ran.status == 1);
    CHECK_THAT(
        ran.out,
        ContainsSubstring(fmt::format("0 of {} solved", shipped_course().exercises.size())) &&
            ContainsSubstring("NOT YET: lower_counter") && ContainsSubstring("binary file"));
}

TEST_CASE("a fault in the machine is trouble, and not the learner's mistake", "[workshop]") {
    const Learner learner;
    const Ran ran = tracecmp({"workshop", "check", "1"},
                             {learner.folder, {{"TRACECMP_CACHE", learner.folder / "README.md"}}});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.out, !ContainsSubstring("NOT YET"));
}

TEST_CASE("watch checks the exercise that was saved", "[workshop]") {
    const Learner learner;
    learner.writes("lower_counter.cpp", std::string(8, '\0'));
    learner.writes("answer", shipped_course().exercise("functor_to_generator").solution);
    // The reader saves once the first check is shown. When it leaves, the watch ends.
    const std::string script = R"(timeout 300 "$0" workshop watch | while read -r line; do
        echo "$line"
        case $line in
            *"hint lower_counter") mv answer functor_to_generator.cpp ;;
            Next:*) break ;;
        esac
    done)";
    const Ran ran = run({"/bin/sh", "-c", script, program()}, {.folder = learner.folder});
    CHECK_THAT(ran.out, ContainsSubstring("NOT YET: lower_counter") &&
                            ContainsSubstring("SOLVED: functor_to_generator") &&
                            ContainsSubstring("in runner_steps_twice.cpp"));
}

TEST_CASE("a workshop command that cannot be carried out says why in one line", "[workshop]") {
    const Learner learner;
    check_refused(learner.types({}), "workshop init DIR");
    check_refused(learner.types({"chek"}), "did you mean check?");
    check_refused(learner.types({"hint"}), "needs a NAME");
    check_refused(learner.types({"init", ""}), "needs a DIR");
    check_refused(learner.types({"list", "all"}), "takes no operand");
    check_refused(learner.types({"check", "1", "2"}), "takes one operand");
    check_refused(learner.types({"check", "lower_fad"}), "did you mean lower_fade?");
    check_refused(learner.types({"reset", "99"}), "there is no exercise '99'");
    check_refused(learner.types({"init", "README.md"}), "cannot make the folder README.md");
    check_refused(tracecmp({"workshop", "list"}, {.folder = learner.home.path()}),
                  "not a workshop");

    learner.writes("workshop.version", "3\n");
    check_refused(learner.types({"list"}), "up to version 2");
    check_refused(learner.types({"init", "."}), "up to version 2");
    learner.writes("workshop.version", "");
    check_refused(learner.types({"list"}), "should hold the number 2");
}

} // namespace
} // namespace tracecmp::testing::folder_test
