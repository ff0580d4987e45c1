// The object that a script is saved on, its relatives and its assets are part of the scene.
#include "tests/tools/project/unity_project.hpp"
#include "tools/project/project_values.hpp"

namespace tracecmp::testing::scene_test {
namespace {

using Json = nlohmann::ordered_json;
using Values = std::map<std::string, std::string>;

/// The transform of the game object `owner`, with the id `owner + 2`. `more` is a line of YAML.
std::string transform_yaml(int owner, int parent, const std::vector<int>& children,
                           std::string_view more = "") {
    std::string list;
    for (const int child : children) list += fmt::format("{{fileID: {}}}, ", child);
    return fmt::format("--- !u!4 &{}\nTransform:\n  m_GameObject: {{fileID: {}}}\n  m_Children: "
                       "[{}]\n  m_Father: {{fileID: {}}}\n  {}\n",
                       owner + 2, owner, list, parent, more);
}

std::string empty_yaml(int id, std::string_view name, std::string_view more = "") {
    return fmt::format("--- !u!1 &{}\nGameObject:\n  m_Name: {}\n  {}\n", id, name, more);
}

std::string stripped_yaml(int id, int instance, int inner) {
    return fmt::format(
        "--- !u!4 &{} stripped\nTransform:\n  m_CorrespondingSourceObject: {{fileID: "
        "{}}}\n  m_PrefabInstance: {{fileID: {}}}\n",
        id, inner, instance);
}

std::string put_under(int parent, std::string instance) {
    return instance.insert(instance.find("    m_Modifications"),
                           fmt::format("    m_TransformParent: {{fileID: {}}}\n", parent));
}

std::string inactive(std::string object) {
    return object.insert(object.find("  m_Name"), "  m_IsActive: 0\n");
}

/// Yard has Cart, an instance with the script. Its children are Seat, which is inactive; Wheel, an
/// instance in that prefab; Lid, which the scene removes; and Flag, which the scene adds.
void add_yard(const UnityProject& project) {
    project.add_asset("Wheel.prefab", empty_yaml(10, "Disc") + transform_yaml(10, 0, {}), "aa");
    project.add_asset(
        "Wagon.prefab",
        object_yaml(20, "Wagon", "") +
            transform_yaml(20, 0, {32, 7, 42}, "m_LocalPosition: {x: 1, y: 1, z: -0}") +
            empty_yaml(30, "Seat", "m_IsActive: 0") + transform_yaml(30, 22, {}) +
            empty_yaml(40, "Lid") + transform_yaml(40, 22, {}) +
            put_under(22, instance_yaml(64, "aa", {{10, "m_Name", "Wheel"}})) +
            stripped_yaml(7, 64, 12),
        "bb");
    project.add_asset(
        "Level.unity",
        empty_yaml(100, "Yard", "m_TagString: Respawn") +
            transform_yaml(
                100, 0, {5},
                "m_LocalPosition: {x: 10, y: 0, z: 0}\n  m_LocalScale: {x: 2, y: 2, z: 2}") +
            put_under(102, instance_yaml(1, "bb",
                                         {{20, "m_Name", "Cart"},
                                          {22, "m_LocalPosition.x", "3"},
                                          {7, "m_LocalPosition.y", "-1"}},
                                         "{fileID: 40}")) +
            stripped_yaml(5, 1, 22) + empty_yaml(200, "Flag") + transform_yaml(200, 5, {}));
}

project::ProjectValues values_in(const UnityProject& folder, const Json& seen = Json::object()) {
    const auto project = project::project_in(folder / "");
    return values_for(folder / "Assets/Script.cs", {{"relatives_seen", seen}}, project.get(), {});
}

TEST_CASE("A script that cannot see its relatives gets only its place in the world", "[project]") {
    const UnityProject project;
    add_yard(project);
    CHECK(values_in(project).values ==
          Values{{"gameObject.name", "Cart"}, {"transform.position", "16,2,0"}});
}

TEST_CASE("A script has its saved relatives, and so have its ports and its trace",
          "[project][elsewhere]") {
    const std::string members = R"(IEnumerator Start() {
        Debug.Log(transform.parent.name + " " + transform.childCount + " " + (transform.Find("Lid") == null));
        for (int i = 0; i < transform.childCount; i++) {
            Transform child = transform.GetChild(i);
            Debug.Log(child.name + " " + child.gameObject.activeSelf + " " + child.position.y); }
        yield return null;
        transform.localPosition += Vector3.right; Debug.Log(transform.position.x); })";
    const UnityProject project{members};
    add_yard(project);
    const Ran ran = project.run();
    CHECK(log_of(ran) ==
          Words{"1: Yard 3 True", "1: Seat False 2", "1: Wheel True 0", "1: Flag True 2", "2: 18"});
    CHECK(
        log_of(project.run({"--set", "transform.children=1", "--set", "transform.position=0,5,0"}))
            .at(1) == "1: transform.children[0] True 5");

    project.write("saved.json", ran.out);
    project.write("copy/Script.cs", script(members));
    CHECK(project.tracecmp({"saved.json", "copy/Script.cs"}).status == 0);
}

TEST_CASE("An object that is saved inactive begins so", "[project][elsewhere]") {
    const UnityProject project{
        "void Awake() { print(\"awake\"); } public void Close() { "
        "StartCoroutine(Slide()); } IEnumerator Slide() { print(1); yield break; }"};
    project.add_asset("A.prefab", inactive(object_yaml(1, "A", "")));
    const Ran ran = project.run({"--call", "Close"});
    CHECK(log_of(ran) == Words{"1: Coroutine could not be started: the game object is inactive"});
    CHECK_THAT(ran.err, ContainsSubstring("its object is saved inactive"));
    CHECK(log_of(project.run({"--set", "gameObject.activeSelf=true"})) ==
          Words{"1: awake", "1: 1"});

    project.write("Assets/Script.cs", script("IEnumerator Start() { print(1); yield break; }"));
    const Ran woken = project.run();
    CHECK(log_of(woken) == Words{"1: 1"});
    CHECK_THAT(woken.err, ContainsSubstring("saved inactive, so in Unity it waits for other code"));
}

TEST_CASE("A ScriptableObject is its asset, with that one's class", "[project][elsewhere]") {
    const UnityProject project{
        "public Move first; public Move[] all; public Move lost; IEnumerator Run() { "
        "first.power++; "
        "print($\"{first.name} {all[1].Damage()} {all[0].next == first} {first.next == null} "
        "{all[0].Damage()} {all[0].known} {lost.power}\"); yield break; }"};
    project.add_code("Move.cs",
                     R"(public class Move : ScriptableObject, ISerializationCallbackReceiver {
        public int power; public Move next; [System.NonSerialized] public string known;
        public void OnBeforeSerialize() { } public void OnAfterDeserialize() { known = "read" + power; }
        void OnEnable() { known += "enabled"; } public virtual int Damage() => power; })");
    project.add_code("Combo.cs", "public class Combo : Move { public int hits; public override int "
                                 "Damage() => hits * power; }");
    project.write("Assets/Move.cs.meta", "guid: c1\n");
    project.write("Assets/Combo.cs.meta", "guid: c2\n");
    const std::string start = "--- !u!114 &11400000\nMonoBehaviour:\n  m_Script: {guid: ";
    project.add_asset("Jab.asset", start + "c1}\n  m_Name: Jab\n  power: 4\n  next: {fileID: 0}\n",
                      "a1");
    project.add_asset("Storm.asset",
                      start + "c2}\n  power: 2\n  hits: 3\n  next: {fileID: 11400000, guid: a1}\n",
                      "a2");
    project.add_asset("A.prefab", object_yaml(1, "A", R"(first: {fileID: 11400000, guid: a1}
lost: {fileID: 11400000, guid: a9}
all:
- {fileID: 11400000, guid: a2}
- {fileID: 11400000, guid: a1})"));
    const Ran ran = project.run();
    CHECK(log_of(ran) == Words{"1: Jab 5 True True 6 read2enabled 0"});
    CHECK_THAT(ran.err,
               ContainsSubstring("lost is not used, because its asset is not in the project"));
    CHECK(log_of(project.run({"--set", "first.power=8"})) ==
          Words{"1: Jab 9 True True 6 read2enabled 0"});

    project.write("saved.json", ran.out);
    remove(project / "Assets/Jab.asset");
    CHECK(project.tracecmp({"saved.json", "Assets/Script.cs"}).status == 0);
}

TEST_CASE("What the reader does not read of a scene, it tells of", "[project]") {
    const UnityProject project;
    std::string many;
    std::vector<int> children;
    for (int i = 1; i <= 1000; ++i) {
        many += empty_yaml(10 * i, "Tile") + transform_yaml(10 * i, 3, {});
        children.push_back((10 * i) + 2);
    }
    project.add_asset("A.prefab", object_yaml(1, "A", "") + transform_yaml(1, 0, children) + many);
    CHECK_THAT(values_in(project, {{"children", true}}).notices.back(),
               ContainsSubstring("children of its object are not read"));

    project.add_asset("A.prefab", object_yaml(1, "A", "") + transform_yaml(1, 3, {}), "aa");
    CHECK_THAT(values_in(project).notices.back(), ContainsSubstring("its parents have no end"));

    std::string hundred;
    std::string ten_thousand;
    for (int i = 1; i <= 101; ++i) {
        hundred += instance_yaml(1000 * i, "aa", {});
        ten_thousand += instance_yaml(i, "bb", {});
    }
    project.add_asset("A.prefab", object_yaml(1, "A", ""), "aa");
    project.add_asset("B.prefab", hundred, "bb");
    project.add_asset("C.unity", ten_thousand);
    CHECK(values_in(project).notices.back() ==
          "Assets/C.unity has it more than 10,000 times, and the rest are not read");
}

} // namespace
} // namespace tracecmp::testing::scene_test
