// A course of one's own, from `workshop new` to the overview of a class.
#include <nlohmann/json.hpp>
#include <sys/stat.h>

#include "tests/tools/workshop/author.hpp"
#include "tools/support/text.hpp"
#include "tools/workshop/feedback.hpp"
#include "tools/workshop/overview.hpp"

namespace tracecmp::testing::class_test {
namespace {

namespace fs = std::filesystem;

/// A line for each folder: its path, and the state of each exercise.
Words states_in(const Ran& status) {
    const trace::Json document = status.json();
    return mapped(document["folders"], [](const trace::Json& folder) {
        const auto state = [](const trace::Json& it) { return it["state"].get<std::string>(); };
        return folder["path"].get<std::string>() + ": " +
               joined(mapped(folder["exercises"], state), ", ");
    });
}

TEST_CASE("Each kind of new exercise is verified, and is held to what it demands",
          "[workshop][elsewhere]") {
    needs_csharp();
    const Author author;
    for (const Words& kind :
         {Words{"walk"}, {"stroll.cs"}, {"count", "--program"}, {"tally.cs", "--program"}})
        author.adds(kind);
    const Ran verified = author.types({"verify", "mine"});
    CHECK(verified.status == 0);
    CHECK_THAT(verified.out,
               ContainsSubstring("VERIFIED: each starter fails and each solution passes, in 4"));

    // An error in code that never runs is an error all the same.
    CHECK_THAT(author.feedback_on(
                   "stroll.cs", author.changed("mine/solutions/stroll.cs", "    IEnumerator",
                                               "    void Unused() => Nowhere();\n    IEnumerator")),
               ContainsSubstring("does not compile.\n  stroll.cs:8: "));
    CHECK_THAT(
        author.feedback_on(
            "tally.cs",
            author.changed("mine/solutions/tally.cs",
                           "for (int number = from; number > 0; number--) yield return number;",
                           "return new[] { 3, 2, 1 };")),
        ContainsSubstring("it must do its work in an iterator"));

    CHECK_THAT(author.feedback_on("count.cpp", author.reads("mine/exercises/count.cpp")),
               ContainsSubstring("in its printed line 2.\n  expected: \"2\"\n  yours:    "
                                 "nothing\n\nBefore that, both printed:\n  3\n"));
    const std::string solution = author.reads("mine/solutions/count.cpp");
    CHECK_THAT(author.feedback_on("count.cpp", "#if 0\n" + solution + "#endif\nint main() {}\n"),
               ContainsSubstring("it must keep this code"));
    CHECK_THAT(
        author.feedback_on("count.cpp", author.changed("mine/solutions/count.cpp", "count_down(3)",
                                                       "count_down(2 + 1)")),
        ContainsSubstring("it must keep this code of the starter as it was\n  - for (const"));
    CHECK_THAT(
        author.feedback_on("count.cpp", author.changed("mine/solutions/count.cpp", "int main() {",
                                                       "int main() { new auto{count_down(1)};")),
        ContainsSubstring("count makes a mistake.") && ContainsSubstring("never destroyed"));

    const std::string yaml = author.reads("mine/exercises/count.yaml");
    author.write("mine/exercises/count.yaml", yaml + "max-allocations: 1\nmax-frame-bytes: 1000\n");
    CHECK(author.feedback_on("count.cpp", solution) ==
          "SOLVED: count has the output and the exit status of the solution. It keeps to a budget "
          "of 1 allocation, has no frame larger than 1,000 B and shows no mistake. Memory from "
          "malloc is not counted.\n");
    author.write("mine/exercises/count.yaml", yaml + "max-allocations: 0\n");
    CHECK_THAT(author.feedback_on("count.cpp", solution), ContainsSubstring("it allocates 1 ("));
    author.write("mine/exercises/count.yaml", yaml + "max-frame-bytes: 16\n");
    CHECK_THAT(author.feedback_on("count.cpp", solution),
               ContainsSubstring("and it may take 16 B"));
    author.write("mine/exercises/count.yaml", yaml + "frames: 2\n");
    CHECK_THAT(author.feedback_on("count.cpp", solution),
               ContainsSubstring("cannot be checked in full.\n  it takes more than the 2 turns"));
    author.write("mine/exercises/count.yaml", yaml + "seed: 2\n");
    check_refused(author.types({"check", "try/count.cpp", "--course", "mine"}),
                  "mine/exercises/count.yaml:13: `seed` applies to an effect or a Unity script");
}

TEST_CASE("A script may have an Update that the solution lacks, if nothing comes of it",
          "[workshop][elsewhere]") {
    needs_csharp();
    const Author author;
    author.adds({"walk.cs"});
    author.write("mine/exercises/walk.yaml", "task: Walk\n");
    const auto with_update = [&](const std::string& body) {
        return author.feedback_on(
            "walk.cs", author.changed("mine/solutions/walk.cs", "    IEnumerator",
                                      "    void Update() {" + body + "}\n    IEnumerator"));
    };
    CHECK_THAT(with_update(""), ContainsSubstring("SOLVED"));
    CHECK_THAT(with_update("if (Time.frameCount == 50) Debug.Log(1);"),
               ContainsSubstring("in frame 50, in its log"));
}

TEST_CASE("A solution is followed to its end, and one that is unfit to judge by is refused",
          "[workshop][elsewhere]") {
    const Author author;
    author.adds({"walk"});
    // Its parameter decides how long it walks, and whether it throws.
    const std::string solution =
        author.changed("mine/solutions/walk.cpp", "    }\n}",
                       "    }\n    if (steps == 2) throw std::runtime_error{\"two\"};\n    "
                       "self.log(\"there\");\n}");
    author.write("mine/solutions/walk.cpp", solution);
    const auto judged_by = [&](const std::string& yaml, const std::string& answer) {
        author.write("mine/exercises/walk.yaml", "task: Walk\n" + yaml + '\n');
        author.write("walk.cpp", answer);
        const Ran ran = author.types({"check", "walk.cpp", "--course", "mine"});
        return ran.out + ran.err;
    };
    const std::string lost = author.changed("mine/solutions/walk.cpp", "there", "lost");
    CHECK_THAT(judged_by("set: {steps: 400}", lost), ContainsSubstring("goes wrong in frame 401"));
    CHECK(judged_by("set: {steps: 400}", solution) ==
          "SOLVED: walk has the scene, log and lifetime of the solution.\n");
    CHECK_THAT(judged_by("set: {steps: 20000}", lost),
               ContainsSubstring("Nothing after frame 300"));
    CHECK_THAT(author.types({"verify", "mine"}).out,
               ContainsSubstring("Note: walk is compared up to frame 300"));

    CHECK_THAT(judged_by("set: {steps: 2}", solution),
               ContainsSubstring("the solution throws an exception in frame 3"));
    CHECK_THAT(judged_by("set: {steps: 2}\nthrows: true", solution), ContainsSubstring("SOLVED"));
    CHECK_THAT(judged_by("stop-at: 9", solution),
               ContainsSubstring("runs for 4 frames, so `stop-at: 9` never"));
    CHECK_THAT(judged_by("set: {stpes: 2}", solution),
               ContainsSubstring("did you mean steps? (see mine/exercises/walk.yaml:2: `set`)"));

    author.write("mine/exercises/walk.yaml", "task: Walk\n");
    author.appends("mine/01-first-lesson.md", "\n![A map](map.png)\n");
    const Ran lessons = author.types({"verify", "mine"});
    CHECK(lessons.status == 1);
    CHECK_THAT(lessons.err, ContainsSubstring("mine/01-first-lesson.md:14: "));
    CHECK_THAT(lessons.out, ContainsSubstring("NOT VERIFIED: the lessons"));
}

TEST_CASE("verify names a starter that passes and a solution that does not",
          "[workshop][elsewhere]") {
    const Author author;
    author.adds({"walk"});
    const std::string starter = author.reads("mine/exercises/walk.cpp");
    author.write("mine/exercises/walk.cpp", author.reads("mine/solutions/walk.cpp"));
    const Ran nothing_to_do = author.types({"verify", "mine"});
    CHECK(nothing_to_do.status == 1);
    CHECK_THAT(nothing_to_do.out, ContainsSubstring("The starter of walk passes") &&
                                      ContainsSubstring("NOT VERIFIED: 1 of 1"));

    author.write("mine/exercises/walk.cpp", starter);
    author.write("mine/exercises/walk.yaml", "task: Walk\nagainst: Fade\n");
    const Ran unsolvable = author.types({"verify", "mine", "--format", "json"});
    CHECK(unsolvable.status == 1);
    CHECK(unsolvable.json()["exercises"][0]["verified"] == false);
    CHECK(unsolvable.json()["exercises"][0]["solution"]["state"] == "not yet");

    author.write("mine/exercises/walk.yaml", "task: Walk\nmachine-fields: true\n");
    CHECK_THAT(author.types({"verify", "mine"}).out,
               ContainsSubstring("the solution is no state machine"));

    author.write("mine/exercises/walk.yaml", "task: Walk\n");
    author.write("mine/solutions/walk.cpp", "oops\n");
    const Ran broken = author.types({"verify", "mine"});
    CHECK(broken.status == 1);
    CHECK_THAT(broken.out, ContainsSubstring("the solution of walk does not compile: walk.cpp:1"));
    CHECK_THAT(broken.out, !ContainsSubstring("fails"));
}

TEST_CASE("status gives each attempt a cell, whatever it does", "[workshop][elsewhere]") {
    const Author author;
    author.adds({"walk"});
    author.adds({"amble"});
    const Words names{"ada", "bob", "cy"};
    for (const std::string& name : names)
        REQUIRE(author.types({"init", name, "--course", "mine"}).status == 0);
    const std::string solution = author.reads("mine/solutions/walk.cpp");
    author.write("ada/walk.cpp", solution);
    author.appends("bob/walk.cpp", "// I have looked at it.\n");
    author.write("bob/amble.cpp",
                 author.changed("mine/solutions/walk.cpp", "co_yield next_frame();",
                                "co_yield next_frame(); std::abort();"));
    fs::remove(author / "cy/walk.cpp");
    author.write("cy/amble.cpp", "#error \x1b[2J\n");
    fs::rename(author / "mine", author / "gone"); // The folders need nothing outside themselves.

    const Ran json = author.types({"status", "ada", "bob", "cy", "--format", "json"});
    CHECK(json.status == 0);
    CHECK(states_in(json) ==
          Words{"ada: solved, not started", "bob: not yet, not yet", "cy: missing, not yet"});
    CHECK(json.json()["folders"][1]["exercises"][0]["error"] ==
          "goes wrong in frame 1, in its scene.position: (3,0,0) in place of (1,0,0)");

    const Ran table = author.types({"status", "ada", "gone", "bob", "cy"});
    CHECK(table.status == 2);
    CHECK_THAT(words_in(table.out),
               ContainsSubstring("\nada 1/2 solved not started\ngone error\nbob 0/2") &&
                   ContainsSubstring("gone is not a workshop") &&
                   ContainsSubstring("- amble failed in frame 2: ") &&
                   ContainsSubstring("- amble does not compile: ") && !ContainsSubstring("\x1b"));

    // A learner can change their own copy of the course, and the instructor's still judges.
    author.write("bob/material/solutions/walk.cpp", author.reads("bob/walk.cpp"));
    fs::remove(author / "bob/amble.cpp");
    CHECK(states_in(author.types({"status", "bob", "--format", "json"})) ==
          Words{"bob: solved, missing"});
    CHECK(states_in(author.types({"status", "bob", "--course", "gone", "--format", "json"})) ==
          Words{"bob: not yet, missing"});
}

TEST_CASE("status stops a check whose compiler hangs, and goes on", "[workshop][elsewhere]") {
    const Learner learner;
    REQUIRE(mkfifo((learner.folder / "never_written.hpp").c_str(), S_IRWXU) == 0);
    learner.writes("lower_fade.cpp", "#include \"never_written.hpp\"\n");
    const Ran ran = tracecmp({"workshop", "status", ".", "--format", "json"},
                             {learner.folder, {{"TRACECMP_CHECK_SECONDS", "0.5"}}});
    CHECK(ran.status == 0);
    const trace::Json exercises = ran.json()["folders"][0]["exercises"];
    CHECK(exercises[1]["error"] == "was stopped, since its check took more than 0.5 s");
    CHECK(exercises[2]["state"] == "not started");

    // Nor does such a starter count as one that fails.
    const workshop::Verification stopped{{.exercise = "walk", .was_cut_short = true},
                                         {"walk", workshop::Standing::solved}};
    CHECK_THAT(workshop::verification_table({stopped}, /*has_sound_lessons=*/true, {}),
               ContainsSubstring("NOT CHECKED") && ContainsSubstring("NOT VERIFIED"));
}

TEST_CASE("init brings a folder up to a changed course, and loses nothing",
          "[workshop][elsewhere]") {
    const Author author;
    author.adds({"walk.cs"});
    author.adds({"amble.cs"});
    REQUIRE(author.types({"init", "ada", "--course", "mine"}).status == 0);
    author.write("ada/walk.cs", "my work");
    author.appends("ada/material/01-first-lesson.md", "my note");

    author.adds({"run.cs"});
    author.appends("mine/exercises/walk.cs", "// Clearer.\n");
    author.appends("mine/exercises/amble.cs", "// Clearer.\n");
    author.appends("mine/course.yaml", "tracks:\n  quick: {exercises: [run]}\n");
    CHECK_THAT(
        author.types({"init", "ada", "--course", "mine"}).out,
        ContainsSubstring("Added 1 file") && ContainsSubstring("Kept your walk.cs, though") &&
            ContainsSubstring("Renewed 1 file") && ContainsSubstring("ada/backups/material.1"));
    CHECK(author.reads("ada/walk.cs") == "my work");
    CHECK(author.reads("ada/amble.cs") == author.reads("mine/exercises/amble.cs"));
    CHECK(author.reads("ada/backups/material.1/01-first-lesson.md").ends_with("my note"));

    // It keeps its course and its track until another is named.
    CHECK(author.types({"init", "ada", "--track", "quick"}).status == 0);
    CHECK(author.types({"init", "ada", "--course", "mine"}).status == 0);
    CHECK(author.types({"init", "ada"}).out.starts_with("'ada' already has every exercise.\nGo"));
    CHECK(states_in(author.types({"status", "ada", "--format", "json"})) ==
          Words{"ada: not started"});

    for (const char* file : {"exercises/walk.yaml", "exercises/walk.cs"})
        fs::remove(author / "mine" / file);
    author.write("mine/course.yaml", "version: 1\ntitle: mine\n");
    CHECK_THAT(author.types({"init", "ada", "--course", "mine"}).out,
               ContainsSubstring("no longer has an exercise for your walk.cs.") &&
                   ContainsSubstring("no longer has your track"));

    check_refused(author.types({"init", "ada", "--course", "builtin"}),
                  "of another course, 'mine'");
    check_refused(author.types({"init", "mine"}), "mine is a course");
    fs::remove_all(author / "ada/material");
    check_refused(tracecmp({"workshop", "list"}, {author / "ada"}), "init . --course COURSE");
    CHECK(author.types({"init", "ada", "--course", "mine"}).status == 0);
    CHECK(author.reads("ada/walk.cs") == "my work");
}

TEST_CASE("A pass says which of its claims hold in only some runs", "[workshop]") {
    workshop::Exercise exercise{.name = "walk",
                                .language = source::Language::csharp,
                                .trials = {{}, {.checks_fields = true}}};
    for (workshop::Trial& trial : exercise.trials) trial.budget.bytes = 0;
    exercise.trials[1].request.criteria.ignored.add(trace::Aspect::lifetime);
    exercise.trials[1].effect = "Fade";
    CHECK(what_a_pass_shows(exercise, {.runs = workshop::Runs::script, .cut_off_after = 300}) ==
          "walk has the scene, log and lifetime of the solution or Fade in 2 runs. Nothing after "
          "frame 300 was compared. "
          "Some runs ignore lifetime. It allocates nothing after frame 1. In the runs that check "
          "that, it has the same machine state and fields after each step.");
}

TEST_CASE("The overview of a whole class fits 80 columns", "[workshop]") {
    workshop::FolderStatus folder{"class/ada-lovelace"};
    for (const workshop::Exercise& exercise : shipped_course().exercises)
        folder.outcomes.push_back(
            {exercise.name, static_cast<workshop::Standing>(folder.outcomes.size() % 4)});
    const std::string table = workshop::status_table({folder, folder}, {});
    for (const std::string_view line : lines_in(table)) CHECK(line.size() <= 80);
    CHECK_THAT(words_in(table),
               ContainsSubstring(" ? . x + ? . x + ? . x +") &&
                   ContainsSubstring("solved by 0 0 0 2 0") &&
                   ContainsSubstring("+ solved, x not yet, . not started, ? missing.") &&
                   ContainsSubstring("2=lower_fade"));
}

} // namespace
} // namespace tracecmp::testing::class_test
