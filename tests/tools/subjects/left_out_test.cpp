// Code that does not compile is left out, and a run never goes on past the gap.
#include "tests/tools/project/unity_project.hpp"

namespace tracecmp::testing::left_out_test {
namespace {

void check_cut_short(const Ran& ran, const std::string& cause) {
    CHECK(ran.status == 2);
    const auto variant = ran.json()["variants"][0];
    CHECK(variant["outcome"] == "not-modelled");
    CHECK_THAT(variant.value("cause", ""), ContainsSubstring(cause));
}

TEST_CASE("A guard that is left out does not let the guarded code run", "[project][elsewhere]") {
    const UnityProject project{"public Gate gate; void Unused() { Ads.Hide(); } IEnumerator "
                               "Start() { print(gate.Fee(false)); yield return null; "
                               "yield return gate.Pass(); print(\"back\"); }"};
    project.add_code("Gate.cs", R"(public class Gate : MonoBehaviour { Ticket ticket;
        public int Fee(bool isRich) { System.Action later = () => Ads.Show();
            if (isRich && Ads.Ready()) return Ads.Reward(); return 5; }
        public IEnumerator Pass() { if (!ticket.IsValid()) yield break;
            print("passed"); yield return null; } })");
    const Ran ran = project.run();
    check_cut_short(ran, "Gate.cs:4: left out a statement of Pass: it needs ticket, which was left "
                         "out because Ticket is unknown");
    CHECK(log_of(ran) == Words{"1: 5"});
    for (const char* unreached : {"Gate.cs:2", "Gate.cs:3", "Unused"})
        CHECK_THAT(ran.err, !ContainsSubstring(unreached));
}

TEST_CASE("No call of code that is left out is lost, or lands elsewhere", "[scripts][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", "using Random = Noise.Random; " + script(R"(public int way;
        class Shape { public virtual int Sides() => 0; }
        class Square : Shape { public override int Sides() => Geometry.Four; }
        class Seeded { public Seeded() : this(Noise.Seed) { } Seeded(int seed) { } }
        class Counted { public static int all; static int Next() => ++all; Badge badge = new Badge(Next()); }
        void Hit(int damage) { Ads.Show(); } void Hit(float damage) { }
        Tween Later() { return null; }
        IEnumerator Fade(int steps) { yield return Ads.Wait(); } IEnumerator Fade(float time) { yield break; }
        void OnDisable() { if (Ads.Ready()) return; }
        void Update() { if (Time.frameCount != 2) return;
            if (way == 1) { Shape shape = new Square(); shape.Sides(); }
            if (way == 2) new Seeded();
            if (way == 3) new Counted();
            if (way == 4) Hit(1);
            if (way == 5) SendMessage("Later");
            if (way == 6) StartCoroutine(Fade(1));
            if (way == 7) enabled = false;
            if (way == 8) print(Random.value);
        }
        IEnumerator Run() { yield return null; yield return null; print("end"); })"));
    const auto run = [&](std::size_t way) {
        return folder.tracecmp({"Script.cs", "--coroutine", "Run", "--format", "json", "--set",
                                fmt::format("way={}", way)});
    };
    CHECK(log_of(run(0)) == Words{"3: end"});
    const Words causes{"Script.cs:4: left out a statement of Sides",
                       "Script.cs:5: left out a part of a constructor of Seeded",
                       "Script.cs:6: left out the field badge",
                       "Script.cs:7: left out a statement of Hit",
                       "Script.cs:8: left out the method Later",
                       "Script.cs:9: left out the method Fade",
                       "Script.cs:10: left out a statement of OnDisable",
                       "Script.cs:19: left out a statement of Update"};
    for (std::size_t i = 0; i < causes.size(); ++i) check_cut_short(run(i + 1), causes[i]);
}

TEST_CASE("A Start that is left out is not passed over", "[scripts][elsewhere]") {
    check_cut_short(run_script(script("IEnumerator Start() { yield return Ads.Wait(); }\n"
                                      "IEnumerator Run() { yield break; }")),
                    "Script.cs:2: left out the method Start: Ads is unknown");
}

TEST_CASE("A class does not lose an interface or an order without a word", "[project][elsewhere]") {
    const UnityProject project{
        "public bool asks; void Update() { if (asks) print(new Coin() is IWorth);\n"
        "else gameObject.AddComponent<Early>(); } IEnumerator Run() { yield return null; }"};
    project.add_code("Coin.cs", "interface IWorth { int Worth { get; } } class Coin : IWorth { "
                                "public int Worth { get; } = Ads.Price; public static int All(Coin "
                                "c) => c.Worth; }");
    project.add_code("Early.cs",
                     "[DefaultExecutionOrder(Orders.First)] class Early : MonoBehaviour { }");
    project.write("Assets/Script.cs", read_file(project / "Assets/Script.cs") +
                                          " class User { int Of(IWorth it) => it.Worth; }");
    check_cut_short(project.run({"--set", "asks=true"}), "it needs Coin, which was left out");
    check_cut_short(project.run(), "it needs Early, which was left out because Orders is unknown");
}

} // namespace
} // namespace tracecmp::testing::left_out_test
