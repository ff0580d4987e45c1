// A script gets the values that its project has saved for it.
#include <catch2/generators/catch_generators.hpp>

#include "tests/tools/project/unity_project.hpp"
#include "tools/project/project_values.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::testing::values_test {
namespace {

using Json = nlohmann::ordered_json;
using Values = std::map<std::string, std::string>;

/// As the host would describe `public float speed; public int[] steps;`.
project::ProjectValues values_in(const UnityProject& folder, const std::string& from = "") {
    const Json compiled = Json::parse(R"({"fields": [
        {"name": "speed", "keys": ["speed"], "shape": {"type": "Single"}},
        {"name": "steps", "keys": ["steps"], "shape": {"type": "list", "item": {"type": "Int32"}}}]})");
    const auto project = project::project_in(folder / "");
    return values_for(folder / "Assets/Script.cs", compiled, project.get(),
                      from.empty() ? std::nullopt : std::optional{place_named(from, project.get())},
                      project::Taken::fields);
}

TEST_CASE("Every kind of saved value reaches its field", "[project][elsewhere]") {
    const UnityProject project{R"(
        public enum Mood { Calm = 2, Wild = 7 }
        [Serializable] public class Wave { public int count; public string[] names; public Transform at; }
        public float speed; public bool loops; public string title; public char mark; public Mood mood;
        public Vector3 offset; public Color tint; public Color32 bytes; public LayerMask mask; public Rect area;
        public AnimationCurve curve; public Gradient ramp; public List<int> steps; public Mood[] moods;
        public Vector2[] path; public Wave[] waves; public Transform[] stops; public int newer = 9;
        [SerializeField, UnityEngine.Serialization.FormerlySerializedAs("oldName")] long renamed;
        [field: SerializeField] public double Share { get; private set; }
        int unsaved = 1;
        IEnumerator Run(float speed = 5) {
            print($"{this.speed} {speed} {loops} [{title}] {mark} {mood} {offset} {tint} {bytes} {mask.value} {area.height}");
            print($"{curve.Evaluate(0.5f)} {curve.Evaluate(1.5f)} {ramp.Evaluate(0.2f)} {string.Join("|", steps)} {moods[1]} {path[0]}");
            print($"{waves.Length} {waves[1].count} {string.Join("|", waves[0].names)} {waves[0].at.name} {stops.Length}");
            print($"{newer} {renamed} {Share} {unsaved}");
            yield break; })"};
    project.add_asset("All.prefab", object_yaml(1, "All", R"(speed: 1.5e-1
loops: 1
title: "Ol\xE9, \"x\": ok"
mark: 65
mood: 7
offset: {x: 1, y: -2, z: 0.5}
tint: {r: 1, g: 0.5, b: 0, a: 0.25}
bytes:
  serializedVersion: 2
  rgba: 4278321921
mask:
  m_Bits: 4294967279
area: {serializedVersion: 2, x: 0, y: 0, width: 3, height: 4}
curve:
  m_Curve:
  - {time: 0, value: 0, inSlope: Infinity, outSlope: 2}
  - {time: 1, value: 1, inSlope: 0, outSlope: 0}
  m_PreInfinity: 2
  m_PostInfinity: 1
ramp:
  key0: {r: 1, g: 0, b: 0, a: 0.5}
  key1: {r: 0, g: 0, b: 1, a: 0}
  ctime0: 0
  ctime1: 26214
  atime0: 0
  m_NumColorKeys: 2
  m_NumAlphaKeys: 1
steps: 01000000ffffffff00010000
moods: 0200000007000000
path:
- {x: 1, y: 2}
waves:
- count: 3
  names:
  - 'a, b; c'
  - 
  at: {fileID: 0}
- count: 4
  names: []
stops:
- {fileID: 7}
oldName: 12345678901
<Share>k__BackingField: 0.125
unsaved: 2
removedLongAgo: 1)"));
    const Ran ran = project.run();
    CHECK(
        log_of(ran) ==
        Words{
            R"(1: 0.15 5 True [Olé, "x": ok] A Wild (1.00, -2.00, 0.50) RGBA(1.000, 0.500, 0.000, 0.250) RGBA(1, 3, 2, 255) -17 4)",
            "1: 0.75 0.75 RGBA(0.500, 0.000, 0.500, 0.500) 1|-1|256 Wild (1.00, 2.00)",
            "1: 2 4 a, b; c| waves[0].at 1", "1: 9 12345678901 0.125 1"});
    CHECK_THAT(ran.err, ContainsSubstring("its values are from Assets/All.prefab:All\n"));
}

TEST_CASE("A typed value wins, and a saved trace replays without the project",
          "[project][elsewhere]") {
    const std::string members =
        "public float speed; public Vector3 to; public int[] steps; "
        "IEnumerator Run() { print($\"{speed} {to} {steps.Length}\"); yield break; }";
    const UnityProject project{members};
    project.add_asset("A.prefab",
                      object_yaml(1, "A", "speed: 2\nto: {x: 1, y: 2, z: 3}\nsteps: 01000000"));
    const Ran ran = project.run({"--set", "to.y=9", "--set", "steps=4,5"});
    CHECK(log_of(ran) == Words{"1: 2 (1.00, 9.00, 3.00) 2"});
    CHECK(ran.json()["scenario"]["from"] ==
          Json{{"place", "Assets/A.prefab:A"}, {"set", {"gameObject.name", "speed", "to"}}});

    project.write("saved.json", ran.out);
    project.write("copy/Script.cs", script(members));
    project.add_asset("A.prefab", object_yaml(1, "A", "speed: 7"));
    for (const char* file : {"copy/Script.cs", "Assets/Script.cs"})
        CHECK(project.tracecmp({"saved.json", file}).status == 0);
    CHECK(project.tracecmp({"saved.json", "copy/Script.cs", "--set", "speed=3"}).status == 1);

    // A later version need not keep every field.
    project.write("copy/Script.cs",
                  script("public Vector3 to; public int[] steps; IEnumerator Run() { "
                         "print($\"2 {to} {steps.Length}\"); yield break; }"));
    const Ran later = project.tracecmp({"saved.json", "copy/Script.cs"});
    CHECK(later.status == 0);
    CHECK_THAT(later.err, ContainsSubstring("the saved value of speed is not used"));
}

TEST_CASE("Another script gets its saved values too, and a reference that is None is told of",
          "[project][elsewhere]") {
    const UnityProject project{
        "public Shop shop; public Transform spare; public Bounds[] zones; public string word; "
        "IEnumerator Run() { print($\"{shop.tax} {shop.items.Length} {zones[0].size.x} {word} "
        "{(bool)spare}\"); yield break; }"};
    project.add_code("Shop.cs", "public class Shop : MonoBehaviour { public float tax; public "
                                "Shop[] items; void OnEnable() { print(0); } }");
    project.write("Assets/Shop.cs.meta", "guid: cc\n");
    std::string shop = object_yaml(5, "Shop", "m_Enabled: 0\ntax: 0.25\nitems:\n- {fileID: 6}");
    shop.replace(shop.find(script_guid), script_guid.size(), "cc");
    project.add_asset(
        "A.prefab",
        shop +
            object_yaml(1, "A",
                        "spare: {fileID: 0}\nword: Null\nzones:\n- m_Extent: {x: 2, y: 0, z: 0}"));
    const Ran ran = project.run();
    CHECK(log_of(ran) == Words{"1: 0.25 1 4 Null True"});
    CHECK_THAT(ran.err, ContainsSubstring("spare is None there") && !ContainsSubstring("tax is 0"));
    CHECK(log_of(project.run({"--set", "shop.tax=1", "--set", "spare=null"})) ==
          Words{"1: 1 1 4 Null False"});
}

TEST_CASE("Of several sets of values the first is taken, and --from takes another", "[project]") {
    const UnityProject project;
    project.add_asset("Prefabs/Door.prefab",
                      object_yaml(10, "Door", "speed: 1\nsteps: 0100000002000000"), "aa");
    // A variant. Its script is known there by its own id and the instance's, combined: 11 ^ 64.
    project.add_asset("Prefabs/Heavy.prefab",
                      instance_yaml(64, "aa", {{11, "speed", "2"}, {10, "m_Name", "Heavy"}}), "bb");
    project.add_asset(
        "Scenes/Hall.unity",
        instance_yaml(1, "aa", {}) +
            instance_yaml(2, "aa",
                          {{11, "steps.Array.size", "3"}, {11, "steps.Array.data[1]", "8"}}) +
            instance_yaml(3, "bb",
                          {{75, "steps.Array.size", "0"}, {74, "m_Name", "'Gate: north'"}}) +
            instance_yaml(4, "aa", {{10, "m_Name", "Arch"}}, "{fileID: 11, guid: aa, type: 3}"));

    const project::ProjectValues first = values_in(project);
    CHECK(first.values == Values{{"speed", "1"}, {"steps", "1,2"}});
    CHECK(first.notices ==
          Words{"its values are from Assets/Prefabs/Door.prefab:Door; --from can take the other "
                "values of "
                "Assets/Prefabs/Heavy.prefab:Heavy, Assets/Scenes/Hall.unity:Door#2 and "
                "Assets/Scenes/Hall.unity:Gate: north"});
    CHECK(values_in(project, "Heavy.prefab").values == Values{{"speed", "2"}, {"steps", "1,2"}});
    CHECK(values_in(project, "Assets/Scenes/Hall.unity:Door#2").values ==
          Values{{"speed", "1"}, {"steps", "1,8,0"}});
    CHECK(values_in(project, project / "Assets/Scenes/Hall.unity:Gate: north").values ==
          Values{{"speed", "2"}, {"steps", ""}});
    CHECK_THROWS_WITH(values_in(project, "Hall.unity:Arch"),
                      ContainsSubstring("no object named Arch has Script.cs"));
    CHECK_THROWS_WITH(values_in(project, "Attic.unity"),
                      ContainsSubstring("there is no Attic.unity"));

    project.add_asset("Prefabs/Door.prefab", object_yaml(10, "Door", "speed: 5"), "aa");
    CHECK(values_in(project, "Hall.unity").values == Values{{"speed", "5"}});
    project.add_asset("Empty.unity", "--- !u!1 &1\nGameObject:\n  m_Name: Light\n");
    CHECK_THROWS_WITH(values_in(project, "Empty.unity"),
                      ContainsSubstring("no object in Assets/Empty.unity has Script.cs"));
}

TEST_CASE("An instance is read as Unity wrote it before 2018 too", "[project]") {
    const UnityProject project;
    project.add_asset("Door.prefab", object_yaml(10, "Door", "speed: 1"), "aa");
    std::string instance = instance_yaml(1, "aa", {{11, "speed", "4"}});
    instance.replace(instance.find("m_SourcePrefab"), 14, "m_ParentPrefab");
    project.add_asset("Old.unity", instance);
    CHECK(values_in(project, "Old.unity").values == Values{{"speed", "4"}});
}

TEST_CASE("An asset that cannot be used gets a notice, and the others are read", "[project]") {
    const auto [bytes, notice] = GENERATE(table<std::string, std::string>({
        {std::string{"\0\0\1\x11UnityFS", 11}, "Assets/A.prefab is binary"},
        {"version https://git-lfs.github.com/spec/v1\n",
         "Assets/A.prefab is malformed: it has none"},
        {object_yaml(1, "A", "speed: [1, 2"), "Assets/A.prefab is malformed in line"},
        {object_yaml(1, "A", "speed: 1") + "<<<<<<< HEAD\n  speed: 2\n=======\n",
         "Assets/A.prefab is malformed in line"},
        {object_yaml(1, "A", "speed: &a [*a, *a]"),
         "Assets/A.prefab has an object that is nested too deeply"},
    }));
    const UnityProject project;
    project.write("Assets/A.prefab", bytes);
    project.add_asset("B.prefab", object_yaml(1, "B", "speed: 3") + instance_yaml(5, "bb", {}),
                      "bb");
    const project::ProjectValues found = values_in(project);
    CHECK(found.values == Values{{"speed", "3"}});
    CHECK_THAT(found.notices.back(), ContainsSubstring(notice));
    CHECK_THAT(values_in(project, "A.prefab").notices.at(0),
               ContainsSubstring(notice) && ContainsSubstring("values that the script gives"));
}

TEST_CASE("A saved value of another type gets a notice, and line ends do not matter", "[project]") {
    const UnityProject project;
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : object_yaml(1, "A", "speed: fast\nsteps: 07000000"))
        windows += letter == '\n' ? "\r\n" : std::string{letter};
    project.write("Assets/A.prefab", windows);
    const project::ProjectValues found = values_in(project);
    CHECK(found.values == Values{{"steps", "7"}});
    CHECK(found.notices.back() ==
          "of those values, speed is not used, because 'fast' is not a number");
}

} // namespace
} // namespace tracecmp::testing::values_test
