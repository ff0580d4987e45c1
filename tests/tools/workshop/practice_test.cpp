// The usual wrong attempts at an exercise, and the ways around its task, must fail and say why.
#include <utility>

#include "tests/tools/workshop/learner.hpp"

namespace tracecmp::testing::practice_test {
namespace {

using Edits = std::vector<std::pair<std::string, std::string>>;

/// One exercise, in a learner's folder.
class Practice {
public:
    explicit Practice(const std::string& name) : exercise_{&shipped_course().exercise(name)} {}

    /// The feedback on the solution, once these pieces of it are replaced.
    [[nodiscard]] std::string fails_with(const Edits& edits) const {
        std::string text = exercise_->solution;
        for (const auto& [piece, replacement] : edits) {
            REQUIRE(text.contains(piece));
            text.replace(text.find(piece), piece.size(), replacement);
        }
        learner_.writes(exercise_->file_name(), text);
        const Ran ran = learner_.types({"check", exercise_->name});
        CHECK(ran.status == 1);
        return ran.out;
    }

private:
    const workshop::Exercise* exercise_;
    Learner learner_;
};

TEST_CASE("A MoveNext by hand must hoist, step after the resume, and do without yield",
          "[workshop][elsewhere]") {
    needs_csharp();
    const Practice practice{"move_next_by_hand"};
    CHECK_THAT(practice.fails_with({{"origin = self.transform.position;", ""}}),
               ContainsSubstring("transform.position=2,0,0"));
    CHECK_THAT(practice.fails_with({{"elapsed += Time.deltaTime;", ""},
                                    {"state = 1;", "state = 1; elapsed += Time.deltaTime;"}}),
               ContainsSubstring("in its elapsed"));
    CHECK_THAT(practice.fails_with({{"=>\n        new Machine", "{ var machine = new Machine"},
                                    {"magnitude = magnitude };",
                                     "magnitude = magnitude }; "
                                     "while (machine.MoveNext()) yield return null; }"}}),
               ContainsSubstring("no `yield`"));
}

TEST_CASE("A script without garbage must still do all its work", "[workshop][elsewhere]") {
    needs_csharp();
    const Practice practice{"zero_garbage"};
    const std::string set_text = "label.SetText(\"{0} left\", enemies.Count);";
    CHECK_THAT(practice.fails_with({{set_text, "label.text = enemies.Count + \" left\";"}}),
               ContainsSubstring("zero_garbage.cs:29") && ContainsSubstring("× string"));
    CHECK_THAT(practice.fails_with({{set_text, ""}}), ContainsSubstring("scene.text"));
}

TEST_CASE("An async rewrite must stop at each of its waits, and leave no coroutine",
          "[workshop][elsewhere]") {
    needs_csharp();
    const Practice practice{"stop_on_destroy"};
    CHECK_THAT(practice.fails_with({{"NextFrameAsync(token)", "NextFrameAsync()"}}),
               ContainsSubstring("Defuse@20") && ContainsSubstring("outlives Destroy"));
    CHECK_THAT(practice.fails_with({{"NextFrameAsync(token)", "NextFrameAsync()"},
                                    {"transform.localScale =",
                                     "if (this == null) return; transform.localScale ="}}),
               ContainsSubstring("Defuse@22") && ContainsSubstring("boom"));
    CHECK_THAT(practice.fails_with(
                   {{"void Start() => _ = Run(destroyCancellationToken);",
                     "System.Collections.IEnumerator Start() { _ = Run(destroyCancellationToken); "
                     "yield return null; }"}}),
               ContainsSubstring("in no IEnumerator"));
}

TEST_CASE("A frame is not shrunk by a block, or by moving its bytes to the heap",
          "[workshop][elsewhere]") {
    const Practice practice{"shrink_frame"};
    const std::string wait = "co_await next_frame();";
    CHECK_THAT(
        practice.fails_with(
            {{wait, "{ char scratch[200]; std::snprintf(scratch, 200, \"%d\", i); }" + wait}}),
        ContainsSubstring("too large a frame") && ContainsSubstring("200 B: scratch"));
    CHECK_THAT(practice.fails_with(
                   {{"for (int i = 0; i < steps; ++i) {",
                     "std::vector<Vector3> path(steps); for (int i = 0; i < steps; ++i) {"},
                    {wait, "path[i] = ball.transform.position; " + wait +
                               " ball.transform.position = path[i];"}}),
               ContainsSubstring("budget"));
}

TEST_CASE("A resume function must keep its locals in its own frame, and work for any caller",
          "[workshop][elsewhere]") {
    const Practice practice{"generator_resume"};
    CHECK_THAT(practice.fails_with({{"int factor = 0;", "static inline int factor = 0;"}}),
               ContainsSubstring("42 remains"));
    CHECK_THAT(
        practice.fails_with(
            {{"int main() {", "int main() { std::puts(\"84 has the factor 2\"); return 0;"}}),
        ContainsSubstring("must keep this code"));
}

TEST_CASE("An awaiter that calls resume() is told so", "[workshop][elsewhere]") {
    CHECK_THAT(Practice{"next_frame_awaiter"}.fails_with(
                   {{"waiting.promise().scheduler->wait_next_frame();", "waiting.resume();"}}),
               ContainsSubstring("NextFrame::await_suspend calls resume()"));
}

} // namespace
} // namespace tracecmp::testing::practice_test
