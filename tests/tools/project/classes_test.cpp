// A script finds the classes that it needs in its project.
#include <algorithm>

#include "tests/support/watching.hpp"
#include "tests/tools/project/unity_project.hpp"
#include "tools/project/project.hpp"
#include "tools/source/script_outline.hpp"

namespace tracecmp::testing::classes_test {
namespace {

namespace fs = std::filesystem;

std::map<fs::path, fs::file_time_type> files_in(const fs::path& folder) {
    std::map<fs::path, fs::file_time_type> files;
    for (const auto& entry : fs::recursive_directory_iterator{folder})
        files[entry] = entry.last_write_time();
    return files;
}

TEST_CASE("The project is the Assets folder that Unity would open", "[project]") {
    const UnityProject project;
    for (const char* name : {"Plugins/Kit/Assets/Tool.cs", "Editor/Menu.cs", "Ui/Editor/Menu.cs",
                             ".git/Old.cs", "Samples~/Demo.cs", "Plugins/Kit/Assets.meta"})
        project.add_code(name, "");
    create_directory_symlink(project / "Assets", project / "Assets/Ui/Up");

    const auto found = project::project_around(project / "Assets/Plugins/Kit/Assets/Tool.cs");
    REQUIRE(found != nullptr);
    CHECK(found->scripts ==
          std::vector{project / "Assets/Plugins/Kit/Assets/Tool.cs", project / "Assets/Script.cs"});
    CHECK(found->shown(project / "Assets/Script.cs") == "Assets/Script.cs");
    CHECK(project::project_in(project / "")->folder == project / "Assets");
    CHECK(project::project_around(project / "Loose.cs") == nullptr);
    check_refused(project.run({"--project", "Assets/Script.cs"}), "is no folder");
    check_refused(tracecmp({"Fade", "--project", "."}), "--project applies to a .cs file");
}

TEST_CASE("A file's declared names are read from its tokens", "[project]") {
    const Folder folder;
    folder.write("Names.cs", R"(namespace Game { namespace Ui {
        [Tag("class No")] public partial class Panel<T> : Widget, IShown where T : class { }
        public delegate (int, int) Unnamed(); delegate void Done<T>(T value); enum Side { Left }
        static class Lists { public static T[] Shuffled<T>(this T[] items) { return Other(this); } } } }
        #if A
        struct Cell { } // class Comment
        #endif)"
                             "\nclass\u00A0Pasted\u00A0{ }");
    const source::DeclaredNames names = source::outline_of(folder / "Names.cs").declared;
    for (const char* type : {"Panel", "Done", "Unnamed", "Side", "Lists", "Cell", "Pasted"})
        CHECK(names.types.contains(type));
    for (const char* word : {"No", "Comment", "Widget"}) CHECK_FALSE(names.types.contains(word));
    CHECK(names.extension_methods == std::set<std::string>{"Shuffled"});
    CHECK(names.bases.contains("Widget"));
    CHECK(names.namespaces == std::set<std::string>{"Game", "Game.Ui"});
}

TEST_CASE("A script is compiled with just the files that it needs", "[project][elsewhere]") {
    const UnityProject project;
    project.write("Assets/Script.cs",
                  R"(using System.Collections; using Game.Maths; using Game.Unused;
        public partial class Script : Actor {
            string Decoy = "Keeper"; // Keeper
            IEnumerator Run() { print(Chain.First() + 2.Doubled() + Sums.Ten + Part + Decoy.Length); yield break; } })");
    project.add_code("Actor.cs", "public class Actor : MonoBehaviour { }");
    project.add_code("Script.Part.cs", "partial class Script { const int Part = 100; }");
    project.add_code("Deep/Chain.cs", "class Chain { public static int First() => Link.Last; void "
                                      "Never() => Keeper.one = null; }");
    project.add_code(
        "Deep/Link.cs",
        "class Link { public static int Last = 1000; void Broken() => Missing.Call(); }");
    project.add_code("Far/Link.cs", "class Link { public static int Last = 7; }");
    project.add_code("Numbers.cs",
                     "static class Numbers { public static int Doubled(this int n) => 2 * n; }");
    project.add_code("Sums.cs",
                     "namespace Game.Maths { class Sums { public const int Ten = 10; } }");
    project.add_code("OtherSums.cs", "namespace Other { class Sums { } }");
    project.add_code("Unused.cs", "namespace Game.Unused { class Decoy { syntax error");
    project.add_code("Editor/Chain.cs", "class Chain { }");
    project.add_code("Keeper.cs", "class Keeper : MonoBehaviour { public static Keeper one; }");
    const auto before = files_in(project / "");

    const std::string taken =
        "tracecmp: Script.cs: it is compiled with 6 files of the project in Assets: "
        "Actor.cs, Chain.cs, Link.cs, Numbers.cs, Script.Part.cs and Sums.cs\n";
    const Ran ran = project.run();
    CHECK(log_of(ran) == Words{"1: 1120"});
    CHECK(ran.err == taken);
    const Ran lowered = project.tracecmp({"lower", "Assets/Script.cs"});
    CHECK_THAT(lowered.out, ContainsSubstring("CHECKED against Roslyn"));
    CHECK(lowered.err == taken);
    CHECK(files_in(project / "") == before);

    project.add_code("Deep/Link.cs", "class Link { public static int Last = 2000; }");
    CHECK(log_of(project.run()) == Words{"1: 2120"});
    check_refused(project.run({"--project", "none", "--dt", "1"}), "more .cs files can be passed");
}

TEST_CASE("A script that needs what its project lacks is refused", "[project][elsewhere]") {
    const UnityProject project{"IEnumerator Run() { Ads.Show(); yield break; }"};
    project.write("Assets/Ads.cs", std::string{"class Ads { \0 }", 15});
    check_refused(project.run(), "cannot read Ads.cs: it is a binary file");
    remove(project / "Assets/Ads.cs");
    check_refused(project.run(), "needs Ads, which no script of the project declares outside "
                                 "Editor folders, so it is a part of Unity");
}

TEST_CASE("What fails in another script by itself is not blamed for an empty run",
          "[project][elsewhere]") {
    const UnityProject project{
        "public Shop shop; public int laps; void Start() { if (laps > 0) StartCoroutine(Run()); } "
        "IEnumerator Run() { print(shop); yield break; } IEnumerator Rest() { yield break; }"};
    project.add_code("Shop.cs",
                     "public class Shop : MonoBehaviour { void Awake() { int.Parse(name); } }");
    CHECK_THAT(project.run().err, ContainsSubstring("The likeliest cause: laps is 0") &&
                                      ContainsSubstring("FormatException near Shop.cs:1"));
}

TEST_CASE("A singleton joins the scene only if the run can reach a use of it",
          "[project][elsewhere]") {
    const UnityProject project{
        "void Awake() { print(Bank.Instance.gold); } public void Pause() { print(Keeper.one.name); "
        "}"
        "IEnumerator Hop() { yield return new WaitForSeconds(0.1f); print(Route.points.Length); }"};
    project.add_code(
        "Single.cs",
        "class Single<T> : MonoBehaviour where T : Single<T> { "
        "public static T Instance { get; set; } void Awake() { Instance = (T)this; } }");
    project.add_code("Bank.cs", "class Bank : Single<Bank> { public int gold = 3; }");
    project.add_code("Route.cs", "class Route : MonoBehaviour { public static int[] points; void "
                                 "Awake() { points = new int[2]; } }");
    project.add_code("Keeper.cs", "class Keeper : MonoBehaviour { public static Keeper one; "
                                  "void Awake() { one = this; Time.timeScale = 0; } }");
    CHECK(log_of(project.run()) == Words{"1: 3", "7: 2"});
    const Ran paused = project.run({"--set", "Bank.gold=8", "--call", "Pause", "--frames", "9"});
    CHECK(log_of(paused) == Words{"1: 8", "1: Keeper"});
    CHECK_THAT(paused.err, ContainsSubstring("Keeper has set Time.timeScale to 0"));
}

TEST_CASE("Another script gets Update if that matters, and does not keep the run going",
          "[project][elsewhere]") {
    const UnityProject project{
        "public Clock clock; public Crowd crowd; "
        "IEnumerator Start() { crowd.Cheer(); while (clock.ticks < 2) yield return null; }"};
    project.add_code(
        "Clock.cs",
        "public class Clock : MonoBehaviour { public int ticks; void Update() { ticks++; } }");
    project.add_code("Crowd.cs",
                     R"(public class Crowd : MonoBehaviour { void Update() { print("noise"); }
        IEnumerator Start() { for (;;) yield return null; }
        public void Cheer() { StartCoroutine(Later()); }
        IEnumerator Later() { yield return new WaitForSeconds(0.05f); print("hooray"); } })");
    const Ran ran = project.run({"--dt", "0.02"});
    CHECK(log_of(ran) == Words{"4: hooray"});
    CHECK(ran.json()["variants"][0]["frame_count"] == 4);
    CHECK(ran.json()["variants"][0]["outcome"] == "finished");
    CHECK_THAT(ran.err, ContainsSubstring("the Update of the made-up Crowd was not run"));
    CHECK(log_of(project.run({"Assets/Crowd.cs", "--frames", "1"})) == Words{"1: noise"});
}

TEST_CASE("What a project sets up before a script wakes is set up", "[project][elsewhere]") {
    const UnityProject project{
        "public Rules rules; public Mover mover; IEnumerator Start() { mover.goal.x = 5; var (a, "
        "b) = Vector2.one; yield return null;"
        "print($\"{Boot.Level} {Item.All.Count} {Stats.Money} {rules.left} {Game.hero.name} "
        "{mover.transform.position.x} {a + b}\"); }"};
    project.add_code("Boot.cs",
                     "static class Boot { public static int Level; [RuntimeInitializeOnLoadMethod] "
                     "static void Go() { Level = 4; } }");
    project.add_code("Item.cs", "class Item { public static ArrayList All = new ArrayList(); "
                                "static Item sword = new Item(); Item() { All.Add(this); } }");
    project.add_code(
        "Stats.cs",
        "class Stats : MonoBehaviour { public static int Money; void Start() { Money = 9; } }");
    project.add_code("Rules.cs", "public class Rules : ScriptableObject { public int full = 1, "
                                 "left; void OnEnable() { left = full; } }");
    project.add_code("Game.cs", "static class Game { public static Hero hero; } class Hero : "
                                "MonoBehaviour { void Awake() { Game.hero = this; } }");
    project.add_code("Mover.cs", "public class Mover : MonoBehaviour { public Vector3 goal; void "
                                 "Update() { transform.position = goal; } }");
    project.add_code("Pairs.cs", "static class Pairs { public static void Deconstruct(this Vector2 "
                                 "v, out float x, out float y) { x = v.x; y = v.y; } }");
    CHECK(log_of(project.run({"--set", "rules.full=8"})) == Words{"2: 4 1 9 8 Hero 5 2"});
}

TEST_CASE("A script waits for an event that another script raises", "[project][elsewhere]") {
    const UnityProject project{
        "public Health health; void Awake() { health.Died += Die; } void Die() { "
        "StartCoroutine(Fade()); }"
        "IEnumerator Fade() { print(0); yield return new WaitForSeconds(1); }"};
    project.add_code(
        "Health.cs",
        "public class Health : MonoBehaviour { public event System.Action Died; public int at = 3; "
        "void Update() { if (Time.frameCount == at) Died(); } }");
    CHECK(log_of(project.run()) == Words{"3: 0"});
    const Ran late = project.run({"--set", "health.at=8", "--frames", "10"});
    CHECK(log_of(late) == Words{"6: 0", "8: 0"});
    CHECK_THAT(late.err, ContainsSubstring("the script itself started Fade in frame 8"));
}

TEST_CASE("An abstract script runs as its subclass, with that one's values",
          "[project][elsewhere]") {
    const UnityProject project;
    project.write("Assets/Script.cs",
                  "class Script : Enemy { protected override int Bonus => 1; }");
    project.add_code("Enemy.cs", "abstract class Enemy : MonoBehaviour { public int health; "
                                 "protected abstract int Bonus { get; }"
                                 "IEnumerator Run() { print(health + Bonus); yield break; } }");
    project.add_asset("Orc.prefab", object_yaml(1, "Orc", "health: 40"));
    needs_csharp();
    const Ran ran = project.tracecmp({"Assets/Enemy.cs", "--format", "json"});
    CHECK(log_of(ran) == Words{"1: 41"});
    CHECK_THAT(ran.err, ContainsSubstring("the subclass Script runs"));
}

TEST_CASE("A second version of a script may lie outside the project", "[project][elsewhere]") {
    const UnityProject project;
    needs_csharp();
    const std::string start =
        "partial class Script : UnityEngine.MonoBehaviour { System.Collections.IEnumerator Run() ";
    project.write("Assets/Script.cs", start + "{ print(Part + 1); yield break; } }");
    project.write("new/Script.cs", start + "{ print(1 + Part); yield break; } }");
    project.add_code("Part.cs", "partial class Script { const int Part = 2; }");
    const Ran ran =
        project.tracecmp({"new/Script.cs", "--vs", "Assets/Script.cs", "--format", "json"});
    CHECK(ran.status == 0);
    CHECK(ran.json()["variants"].size() == 2);
    CHECK(log_of(ran) == Words{"1: 3"});
}

TEST_CASE("The flag --watch runs again when a file that was taken from the project is saved",
          "[project][elsewhere]") {
    needs_csharp();
    const UnityProject project{
        "public int laps; IEnumerator Run() { print(Words.Before + laps); yield break; }"};
    project.add_code("Words.cs", R"(class Words { public const string Before = "lap "; })");
    project.add_asset("A.prefab", object_yaml(1, "A", "laps: 1"));
    Watching tool{{project / "Assets/Script.cs"}};
    CHECK_THAT(tool.next_run(), ContainsSubstring("lap 1"));
    project.add_asset("A.prefab", object_yaml(1, "A", "laps: 2"));
    CHECK_THAT(tool.next_run(), ContainsSubstring("lap 2"));
    project.add_code("Words.cs", R"(class Words { public const string Before = "round "; })");
    CHECK_THAT(tool.next_run(), ContainsSubstring("round 2"));
}

} // namespace
} // namespace tracecmp::testing::classes_test
