// All that a script holds is compared by value, between two scripts and against a port.
#include <random>

#include <fmt/format.h>

#include "tests/support/script.hpp"
#include "tools/trace/difference.hpp"
#include "tools/trace/saved_trace.hpp"

namespace tracecmp::testing::state_test {
namespace {

using Json = nlohmann::ordered_json;

/// Two statements that leave different values at a path.
struct Change {
    std::string path;
    std::string one;
    std::string other;
};

/// A port can have all of this.
constexpr std::string_view portable_state = R"(
    struct Clip { public int rounds; }
    class Gun { public Clip clip; public Gun spare; }
    class Mood { } class Calm : Mood { } class Angry : Mood { }
    public class Helper : MonoBehaviour { public int hits; }
    static int opened; static List<string> names = new List<string>();
    List<int> prices = new List<int> { 1, 2 }; float[] weights = new float[2];
    Queue<Vector3> route = new Queue<Vector3>(); Clip loose; Color32 tint;
    Gun gun = new Gun(), twin = new Gun(), held; Mood mood; AnimationCurve curve = new AnimationCurve();
    public Transform left, right; public Helper helper; Transform aim; Action done; WaitForSeconds pause;
    public UnityEngine.Events.UnityEvent rang;
    void Win() { } void Lose() { } Action hit; public UnityEngine.UI.Button button;
    static class Sword { public static void Hit() { } } static class Bow { public static void Hit() { } }
    void Awake() { gun.spare = gun; twin.spare = twin; done = Win; done = Lose; mood = new Angry(); hit = Sword.Hit; hit = Bow.Hit; }
)";

std::vector<Change> portable_changes() {
    return {{"prices[1]", "prices[1] = 7;", "prices[1] = 8;"},
            {"weights[0]", "weights[0] = 0.5f;", "weights[0] = 0.25f;"},
            {"route[0]", "route.Enqueue(Vector3.up);", "route.Enqueue(Vector3.down);"},
            {"loose.rounds", "loose.rounds = 3;", "loose.rounds = 4;"},
            {"tint.g", "tint.g = 3;", "tint.g = 4;"},
            {"gun.clip.rounds", "gun.spare.spare.clip.rounds = 5;", "gun.clip.rounds = 6;"},
            {"held", "held = gun;", "held = twin;"},
            {"mood", "mood = new Calm();", "mood = new Mood();"},
            {"curve[0].value", "curve.AddKey(0f, 1f);", "curve.AddKey(0f, 2f);"},
            {"aim", "aim = left;", "aim = right;"},
            {"done[0]", "done = Win;", "done = Lose;"},
            {"hit[0]", "hit = Sword.Hit;", "hit = Bow.Hit;"},
            {"button.onClick[0]", "button.onClick.AddListener(Win);",
             "button.onClick.AddListener(Lose);"},
            {"rang[0]", "rang.AddListener(Win);", "rang.AddListener(Lose);"},
            {"pause", "pause = new WaitForSeconds(1f);", "pause = new WaitForSeconds(2f);"},
            {"Script.opened", "opened = 1;", "opened = 2;"},
            {"Script.names[0]", "names.Add(\"a\");", "names.Add(\"b\");"},
            {"Helper.hits", "helper.hits = 1;", "helper.hits = 2;"},
            {"argument cart[0]", "cart.Add(1);", "cart.Add(2);"}};
}

constexpr std::string_view further_state = R"(
    class Late { public static int count; static Late() { count = 1; } }
    class Counted<T> { public static int count; } class Apple : Counted<Apple> { }
    Dictionary<string, int> stock = new Dictionary<string, int>(); HashSet<int> seen = new HashSet<int>();
    System.Text.StringBuilder line = new System.Text.StringBuilder(); object boxed; (int, string) pair;
    int[,] grid = new int[2, 2]; Rect area; Stack<Gun> guns = new Stack<Gun>();
    IEnumerator next; static class Moves { public static IEnumerator By(int far) { yield return far; } } int[,] board;
    Func<int> rule; Func<int> Giving(int n) { for (int m = 0; ; m++) { int k = m; if (k == 0) return () => n + k; } }
    class Car { int speed; public void Drive(int to) { speed = to; } } class Van : Car { int speed; } Van van = new Van();
    class Day { public class Clock { public static int ticks; } } class Night { public class Clock { public static int ticks; } }
)";

std::vector<Change> all_changes() {
    std::vector<Change> all = portable_changes();
    all.insert(all.end(),
               {{"stock[0].value", "stock[\"a\"] = 1;", "stock[\"a\"] = 2;"},
                {"seen[0]", "seen.Add(1);", "seen.Add(2);"},
                {"line", "line.Append(1);", "line.Append(2);"},
                {"boxed", "boxed = 1;", "boxed = 2;"},
                {"pair.Item2", "pair.Item2 = \"a\";", "pair.Item2 = \"b\";"},
                {"grid[3]", "grid[1, 1] = 1;", "grid[1, 1] = 2;"},
                {"area.x", "area.x = 1;", "area.x = 2;"},
                {"guns.Count", "guns.Push(new Gun());", "guns.Push(null); guns.Push(null);"},
                {"rule[0].n", "rule = Giving(1);", "rule = Giving(2);"},
                {"van.base.speed", "van.Drive(1);", "van.Drive(2);"},
                {"Day.Clock.ticks", "Day.Clock.ticks = 1;", "Day.Clock.ticks = 2;"},
                {"next", "next = Moves.By(1);", "next = Moves.By(2);"},
                {"board", "board = new int[2, 3];", "board = new int[3, 2];"},
                {"Late.count", "Late.count += 1;", "Late.count += 2;"},
                {"Counted<Apple>.count", "Apple.count = 1;", "Apple.count = 2;"}});
    return all;
}

/// It makes one of the changes in each frame.
std::string changing(std::string_view members, const std::vector<Change>& changes,
                     std::string Change::* which) {
    std::string body;
    for (const Change& change : changes) body += change.*which + " yield return null;\n";
    return script(fmt::format("{} IEnumerator Go(List<int> cart) {{ {} }}", members, body));
}

/// Holds the first two variants to come to differ at each change's path, in its frame.
void check_each_is_found(const Ran& ran, const std::vector<Change>& changes) {
    INFO(ran.err);
    REQUIRE(ran.status == 1);
    const std::vector<trace::Trace> traces = trace::read_saved_traces(ran.out).traces;
    trace::Observation expected;
    trace::Observation actual;
    for (std::size_t frame = 0; frame < changes.size(); ++frame) {
        expected.advance(&traces[0].frames.at(frame));
        actual.advance(&traces[1].frames.at(frame));
        CAPTURE(changes[frame].path);
        CHECK(std::ranges::contains(differences(expected, actual, {}),
                                    "script." + changes[frame].path, &trace::Difference::field));
    }
}

struct Versions : Folder {
    Versions() { needs_csharp(); }

    [[nodiscard]] Ran compare(const std::string& one, const std::string& other,
                              Words flags = {}) const {
        write("a/Script.cs", one);
        write("b/Script.cs", other);
        flags.insert(flags.begin(), {"a/Script.cs", "b/Script.cs", "--format", "json", "--strict"});
        return tracecmp(flags);
    }
};

TEST_CASE_METHOD(Versions,
                 "A changed value is found inside lists, objects and statics, in any order",
                 "[verdict][elsewhere]") {
    const std::string members = fmt::format("{}{}", portable_state, further_state);
    std::vector<Change> changes = all_changes();
    std::mt19937 random{7}; // NOLINT(bugprone-random-generator-seed): a test must repeat.
    for (const char* runtime : {"unity", "dotnet"}) {
        std::ranges::shuffle(changes, random);
        CAPTURE(runtime);
        const Words flags{
            "--coroutine", "Go", "--set", "cart=", "--runtime", runtime, "--ignore", "unreached"};
        const std::string one = changing(members, changes, &Change::one);
        check_each_is_found(compare(one, changing(members, changes, &Change::other), flags),
                            changes);
        CHECK(compare(one, one, flags).status == 0);
    }
}

TEST_CASE_METHOD(Versions, "A port records the same state as its script",
                 "[port][verdict][elsewhere]") {
    const std::vector<Change> changes = portable_changes();
    write("Script.cs", changing(portable_state, changes, &Change::one));
    const Words flags{"--set", "cart=",    "--opt",    "0",        "--format",
                      "json",  "--strict", "--ignore", "unreached"};
    const auto with_flags = [&](Words words) {
        words.insert(words.end(), flags.begin(), flags.end());
        return tracecmp(words);
    };
    const Ran ported = with_flags({"port", "Script.cs", "-o", "out"});
    INFO(ported.err);
    REQUIRE(ported.status == 0);
    CHECK(ported.json()["not_compared"] == Json::array({"--ignore leaves out unreached"}));

    write("Script.cs", changing(portable_state, changes, &Change::other));
    check_each_is_found(with_flags({"Script.cs", "out/script_awaitable.cpp"}), changes);
}

TEST_CASE_METHOD(Versions, "What holds the same values is equal, however it came by them",
                 "[verdict][elsewhere]") {
    const auto version = [](std::string_view more, std::string_view fill) {
        return script(fmt::format(R"({} Dictionary<int, int> map = new Dictionary<int, int>();
            HashSet<string> set = new HashSet<string>(); List<int> list = new List<int>(); int[] none;
            void Fill(int key) {{ map[key] = key; set.Add("k" + key); }}
            IEnumerator Start() {{ {} yield return null; }})",
                                  more, fill));
    };
    const Ran ran =
        compare(version("", "Fill(1); Fill(2); list.Add(4); none = new int[0];"),
                version("WaitForSeconds pause; Action<int> fill;",
                        "fill = Fill; fill(2); fill(1); list.Add(9); list.Clear(); list.Add(4); "
                        "pause = new WaitForSeconds(1); none = Array.Empty<int>();"));
    INFO(ran.err);
    CHECK(ran.status == 0);
}

TEST_CASE_METHOD(Versions, "State that cannot be compared is listed", "[verdict][elsewhere]") {
    const auto version = [](int value) {
        return script(fmt::format(R"(class Link {{ public Link next; }}
            int[] big = new int[20000]; Link chain; System.Random dice = new System.Random(1); Func<int> rule;
            IEnumerator Start() {{
                for (int i = 0; i < 200; i++) chain = new Link {{ next = chain }};
                big[15000] = {0}; rule = () => {0}; yield return null; }})",
                                  value));
    };
    const Ran ran = compare(version(1), version(2));
    CHECK(ran.status == 2);
    const Json document = ran.json();
    CHECK(document["equivalent"] == true);
    for (const char* gap :
         {"a/Script.cs: what big holds beyond its first 10,000 values is not recorded",
          "a/Script.cs: what chain holds more than 100 levels deep is not recorded",
          "a/Script.cs: what the Random in dice holds is not recorded",
          "a/Script.cs has other code in rule[0] than the lambda of b/Script.cs"})
        CHECK_THAT(document["not_compared"].dump(), ContainsSubstring(gap));
    CHECK(compare(version(1), version(2), {"--ignore", "fields"}).status == 0);
}

TEST_CASE_METHOD(Versions, "Lambdas are told apart by their code, and not by its place",
                 "[verdict][elsewhere]") {
    const auto version = [](std::string_view before, std::string_view type, std::string_view jump) {
        return script(fmt::format(
            R"(class A {{ }} class B {{ }} Func<object> same, makes, tests; Action jumps;
            IEnumerator Start() {{ {0} int n = 1;
                same = () => {{ if (n > 0) n++; return n; }}; makes = () => new {1}(); tests = () => (object)name is {1};
                jumps = () => {{ if (enabled) {2} }}; yield return null; }})",
            before, type, jump));
    };
    const Ran ran = compare(
        version("", "A", "{ print(1); print(2); }"),
        version("{ int m = 0; Action other = () => m++; other(); }", "B", "print(1); print(2);"));
    CHECK(ran.json()["not_compared"][0] == "a/Script.cs has other code in jumps[0], makes[0] and "
                                           "tests[0] than the lambda of b/Script.cs");
}

TEST_CASE_METHOD(Versions, "An edit to code that never ran is not passed", "[verdict][elsewhere]") {
    const auto version = [](int damage) {
        return script(fmt::format(R"(int hp; IEnumerator Start() {{ yield return null; }}
            void Heal() {{ hp++; }}
            void Hurt() {{ hp -= {}; }})",
                                  damage));
    };
    const Ran ran = compare(version(1), version(5));
    CHECK(ran.status == 2);
    CHECK(ran.json()["not_compared"][0] ==
          "a/Script.cs differs from b/Script.cs in code that never ran, at line 4");
    CHECK(compare(version(1), version(1)).status == 0);
}

/// Replaces the first `old` in the file.
void edit(const std::filesystem::path& path, std::string_view old, std::string_view with) {
    std::string text = read_file(path);
    REQUIRE(text.contains(old));
    write_file(path, text.replace(text.find(old), old.size(), with));
}

TEST_CASE_METHOD(Versions, "A port keeps its own initializers, but for what is set",
                 "[port][verdict][elsewhere]") {
    write(
        "Script.cs",
        script(
            R"([Serializable] public class Rules { public int lives = 3, goal = 4; public Transform home; }
        public List<int> prices = new List<int> { 1, 2 }; public Rules rules = new Rules(); public string title;
        public Vector3 shift = new Vector3(1, 2, 3); public List<int> extra; static int bonus = 5;
        IEnumerator Start() { yield return null; Debug.LogWarning($"{prices[0]} {prices[1]} {rules.lives} {rules.goal} "
            + $"{rules.home.name} [{title}] {shift.x} {shift.y} {extra.Count} {bonus}"); })"));
    REQUIRE(tracecmp({"port", "Script.cs", "-o", "out", "--opt", "0", "--strict"}).status == 0);
    const auto port = *this / "out/script_awaitable.cpp";
    edit(port, "{1, 2}", "{10, 20}");
    edit(port, "lives = 3", "lives = 30");
    edit(port, "goal = 4", "goal = 40");
    edit(port, "{1.0f, 2.0f, 3.0f}", "{7.0f, 8.0f, 9.0f}");
    edit(port, "String title", "String title = \"own\"");
    edit(port, "Debug::log_warning", "Debug::log");
    const auto line_of_port = [&](Words flags) {
        flags.insert(flags.end(), {"Script.cs", port, "--opt", "0", "--format", "json"});
        const Ran ran = tracecmp(flags);
        INFO(ran.err);
        REQUIRE(ran.status == 1);
        return ran.json()["variants"][1]["frames"][1]["log"][0]["text"];
    };
    CHECK(line_of_port({}) == "10 20 30 40 rules.home [own] 7 8 0 5");
    CHECK(line_of_port({"--set", "prices[1]=6", "--set", "rules.goal=6", "--set", "shift.y=6",
                        "--set", "bonus=6"}) == "10 6 30 6 rules.home [own] 7 6 0 6");

    INFO("a port that tracecmp has written is held to the levels of its lines");
    const Ran same_text =
        tracecmp({"Script.cs", port, "--opt", "0", "--format", "json", "--ignore", "fields",
                  "--set", "prices=1,2", "--set", "rules.lives=1", "--set", "rules.goal=1", "--set",
                  "shift=0,0,0", "--set", "title=t"});
    CHECK(same_text.json()["divergence"]["field"] == "log[0].level");
}

TEST_CASE_METHOD(Versions, "The level of a log line is recorded, shown and compared",
                 "[verdict][elsewhere]") {
    const auto logging = [](std::string_view last) {
        return script(fmt::format(
            R"(IEnumerator Start() {{ Debug.Log("a"); Debug.LogWarningFormat("{{0}}", "b");
            yield return null; {}; }})",
            last));
    };
    const Json document =
        compare(logging("Debug.Log(\"c\")"), logging("Debug.LogError(\"c\")")).json();
    CHECK(
        document["variants"][0]["frames"][0]["log"] ==
        Json::parse(
            R"([{"phase": "update", "text": "a"}, {"phase": "update", "text": "b", "level": "warning"}])"));
    CHECK(document["divergence"]["field"] == "log[0].level");
    CHECK(document["divergence"]["actual"] == "error");
    CHECK(tracecmp({"a/Script.cs", "b/Script.cs", "--strict", "--ignore", "log-levels"}).status ==
          0);
    CHECK_THAT(tracecmp({"b/Script.cs"}).out, ContainsSubstring("warning (update): b") &&
                                                  ContainsSubstring("error (after-update): c"));
    CHECK(
        compare(logging("throw new FormatException(\"c\")"), logging("throw new Exception(\"c\")"))
            .json()["divergence"]["field"] == "log[0].exception");
}

} // namespace
} // namespace tracecmp::testing::state_test
