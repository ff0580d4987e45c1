#include <algorithm>

#include "tests/support/script.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/script_subject.hpp"

namespace tracecmp::testing::hand_written_test {
namespace {

TEST_CASE("A hand-written enumerator shows its state and fields, and is told from Roslyn's",
          "[csharp][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", script(R"(
        public bool wraps;
        public bool unwrapped;
        void Start() {
            IEnumerator Inner() { yield return null; }
            StartCoroutine(unwrapped ? Inner() : new Count());
            StartCoroutine(new Wrapper { inner = wraps ? Inner() : null });
        }
        abstract class Machine : IEnumerator {
            protected int state;
            public abstract bool MoveNext();
            public object Current => null;
            public void Reset() { }
        }
        class Count : Machine {
            float left = 1.5f;
            public override bool MoveNext() { state = --left > 0 ? 1 : -1; return state == 1; }
        }
        class Wrapper : IEnumerator {
            public IEnumerator inner;
            string state = "no number";
            public bool MoveNext() => inner != null && inner.MoveNext();
            public object Current => state = null;
            public void Reset() { }
        })"));
    const subjects::Subject subject = subjects::script_subject({folder / "Script.cs"});
    const auto trace_with = [&](const std::string& wraps) {
        return subjects::compare({subject}, {.parameters = {{"wraps", wraps}}}).traces.front();
    };

    const trace::Trace plain = trace_with("false");
    REQUIRE(plain.frames.size() >= 2);
    const trace::Step& count = plain.frames[0].steps.at(0);
    CHECK(count.is_hand_written);
    CHECK_FALSE(count.has_current());
    CHECK(count.state == 1);
    REQUIRE(count.fields.size() == 1);
    CHECK(count.fields[0].name == "left");
    CHECK(trace::to_text(count.fields[0].value) == "0.5");
    CHECK(plain.frames[1].steps.at(0).state == -1);

    const trace::Step& wrapper = plain.frames[0].steps.at(1);
    CHECK(wrapper.is_hand_written);
    CHECK_FALSE(wrapper.state.has_value());
    CHECK(std::ranges::contains(wrapper.fields, "state", &trace::Field::name));

    CHECK_FALSE(std::get<trace::ScriptRun>(plain.kind).reached_suspension);
    CHECK(std::get<trace::ScriptRun>(trace_with("true").kind).reached_suspension);

    const auto steps = folder.tracecmp({"Script.cs", "--set", "unwrapped=true", "--format", "json"})
                           .json()["variants"][0]["frames"][0]["steps"];
    CHECK(steps.front()["coroutine"] == "Inner");
    CHECK_FALSE(steps.front().contains("hand_written"));
    CHECK(steps.back()["hand_written"] == true);
}

} // namespace
} // namespace tracecmp::testing::hand_written_test
