// What Unity does before a script's first Start: it compiles, initializes and deserializes.
#include "tests/tools/project/unity_project.hpp"

namespace tracecmp::testing::loading_test {
namespace {

TEST_CASE("Initializers and OnAfterDeserialize run in Unity's order", "[scripts][elsewhere]") {
    const Ran ran =
        run_script(R"(using System.Collections; using System.Collections.Generic; using UnityEngine;
        using static UnityEngine.RuntimeInitializeLoadType;
        public class Script : MonoBehaviour, ISerializationCallbackReceiver {
            [System.Serializable] public struct Row : ISerializationCallbackReceiver {
                public int saved; [System.NonSerialized] public int twice;
                public void OnBeforeSerialize() { } public void OnAfterDeserialize() { twice = 2 * saved; } }
            public List<Row> rows; static string order;
            [RuntimeInitializeOnLoadMethod] static void Plain() { order += " plain"; print("logged"); }
            [RuntimeInitializeOnLoadMethod(BeforeSceneLoad)] static void Scene() { order += " scene"; }
            [RuntimeInitializeOnLoadMethod(BeforeSplashScreen)] static void Splash() { order += " splash"; }
            [RuntimeInitializeOnLoadMethod(AfterAssembliesLoaded)] static void Loaded() { order += " assemblies"; }
            [RuntimeInitializeOnLoadMethod(SubsystemRegistration)] static void First() { order = "subsystems"; }
            void ISerializationCallbackReceiver.OnBeforeSerialize() { order += " never"; }
            void ISerializationCallbackReceiver.OnAfterDeserialize() { order += " read" + rows[1].twice; }
            void Awake() { order += " Awake"; } void OnEnable() { order += " OnEnable"; }
            IEnumerator Start() { print(order); yield break; } })",
                   {"--set", "rows[1].saved=4"});
    CHECK(log_of(ran) ==
          Words{"1: logged", "1: subsystems assemblies splash read8 scene Awake OnEnable plain"});
}

TEST_CASE("A script is compiled with a player's symbols, and its project's",
          "[project][elsewhere]") {
    std::string body;
    for (const char* symbol : {"CSHARP_7_3_OR_NEWER", "ENABLE_MONO", "ENABLE_IL2CPP",
                               "UNITY_STANDALONE_LINUX", "UNITY_STANDALONE_WIN", "UNITY_EDITOR",
                               "ENABLE_INPUT_SYSTEM", "DEMO", "PHONE", "CHEATS", "LOUD", "OLD"})
        body += fmt::format("\n#if {0}\nall += \" {0}\";\n#endif\n", symbol);
    const UnityProject project{"IEnumerator Run() { string all = \"\";" + body +
                               "print(all); yield break; }"};
    CHECK(log_of(project.run()) ==
          Words{"1:  CSHARP_7_3_OR_NEWER ENABLE_MONO UNITY_STANDALONE_LINUX"});

    project.write("ProjectSettings/ProjectSettings.asset",
                  "--- !u!129 &1\nPlayerSettings:\n  scriptingDefineSymbols:\n    Android: PHONE\n"
                  "    Standalone: X;DEMO\n  scriptingBackend:\n    Standalone: 1\n"
                  "  activeInputHandler: 2\n");
    project.write("Assets/csc.rsp",
                  "-nowarn:0649 /d:LOUD\r\n# -define:OLD\r\n-define:Y;CHEATS\r\n");
    CHECK(log_of(project.run()) ==
          Words{"1:  CSHARP_7_3_OR_NEWER ENABLE_IL2CPP "
                "UNITY_STANDALONE_LINUX ENABLE_INPUT_SYSTEM DEMO CHEATS LOUD"});
    const Ran lowered = project.tracecmp({"lower", "Assets/Script.cs", "--format", "json"});
    CHECK_THAT(lowered.json()["iterators"][0].value("code", ""),
               ContainsSubstring("CHEATS") && !ContainsSubstring("PHONE"));
}

TEST_CASE("A value is the initializer, then the prefab, then the override, part by part",
          "[project][elsewhere]") {
    const UnityProject project;
    project.write("Assets/Script.cs", "using UnityEngine.Serialization; " + script(R"(
        [Serializable] public class Node { [FormerlySerializedAs("n")] public int size; public List<Node> below; }
        [FormerlySerializedAs("offset")] public Vector3 shift; [FormerlySerializedAs("pace")] public float speed;
        public Color tint = Color.white; public int[] steps = { 1, 2, 3 }, fewer = { 4, 5, 6 }; public Node tree;
        public string line; public AnimationCurve curve; public Gradient ramp;
        IEnumerator Run() {
            print($"{shift} {speed} {tint} {string.Join("", steps)} {string.Join("", fewer)} {tree.below[0].below[0].size}");
            print($"{string.Join(" ", line.Select(c => (int)c))} {curve[0].weightedMode} {curve[0].outWeight} {ramp.mode}");
            yield break; })"));
    project.add_asset("Z.prefab", object_yaml(10, "Z", R"(offset: {x: 1, y: 2, z: 3}
speed: 1
line: "\_\N\xE0à"
tree: {below: [{below: [{n: 1}]}]}
curve:
  m_Curve:
  - {time: 0, value: 0, weightedMode: 2, inWeight: 0.25, outWeight: 0.75}
ramp: {m_Mode: 2, m_NumColorKeys: 1, m_NumAlphaKeys: 1})"),
                      "aa");
    project.add_asset(
        "Room.unity",
        instance_yaml(1, "aa",
                      {{11, "shift.y", "9"},
                       {11, "pace", "7"},
                       {11, "tint.g", "0.5"},
                       {11, "steps.Array.data[1]", "8"},
                       {11, "fewer.Array.size", "2"},
                       {11, "tree.below.Array.data[0].below.Array.data[0].size", "6"}}));
    CHECK(log_of(project.run()) ==
          Words{"1: (1.00, 9.00, 3.00) 7 RGBA(1.000, 0.500, 1.000, 1.000) 183 45 6",
                "1: 160 133 224 224 Out 0.75 PerceptualBlend"});
}

} // namespace
} // namespace tracecmp::testing::loading_test
