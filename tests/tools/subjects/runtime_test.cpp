// How C# 9 on Mono differs from the newest C# on .NET, and which of them a script gets.
#include <random>
#include <set>

#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/script.hpp"
#include "tools/csharp/host.hpp"
#include "tools/process/child_process.hpp"
#include "tools/source/script_outline.hpp"
#include "tools/toolchain/dotnet.hpp"

namespace tracecmp::testing::runtime_test {
namespace {

using Json = nlohmann::ordered_json;

/// What a statement logs, or else allocates: on Mono each object, and on .NET the bytes.
struct Fact {
    std::string statement;
    std::string on_mono;
    std::string on_dotnet;
};

/// The table in docs/reference/runtimes.md, row by row.
std::vector<Fact> facts() {
    return {
        {"print(AfterDispose(Plain()));", "state 1, resumes", "state -2, ends"},
        {"{ var held = Plain(); AfterDispose(held); print(Field(held, \"<own>5__2\")); }", "held",
         "Null"},
        {"print(AfterDispose(Guarded()));", "state -1, ends", "state -2, ends"},
        {"{ var all = Numbers(); foreach (int one in all) { } print(all.GetEnumerator() == all); }",
         "False", "True"},
        {R"(text = $"hp {seven} t {third:F1}";)", "int 20, float 20, string(10) 42", "48"},
        {R"(text = "hp " + seven;)", "string(1) 24, string(4) 30", "32"},
        {"text += letter;", "string(1) 24, string(5) 32", "32"},
        {"text = seven.ToString();", "string(1) 24", ""},
        {"Delegate();", "Action 128", "64"},
        {"Delegate();", "Action 128", ""},
        {"kept = seven;", "int 20", "24"},
        {"kept = new WaitForSeconds(1);", "WaitForSeconds 20", "24"},
        {R"(print((-0.2f).ToString("0"));)", "0", "-0"},
        {R"(print(2.5f.ToString("F0"));)", "3", "2"},
        {"print(third);", "0.3333333", "0.33333334"},
        {"print(Mathf.Round(-0.01f).ToString());", "0", "-0"},
    };
}

std::string script_of_facts() {
    std::string body;
    for (const Fact& fact : facts()) body += "yield return null; " + fact.statement + '\n';
    return script(
        R"(object kept; string text; int seven = 7; float third = 1f / 3; char letter = 'x';
        static void Nothing() { }
        void Delegate() { Action call = Nothing; kept = call; }
        static IEnumerable<int> Numbers() { string own = "held"; yield return 1; yield return own.Length; }
        static IEnumerator<int> Plain() => Numbers().GetEnumerator();
        static IEnumerator<int> Guarded() { try { yield return 1; } finally { Nothing(); } }
        static object Field(object of, string name) => of.GetType().GetField(name,
            System.Reflection.BindingFlags.Instance | System.Reflection.BindingFlags.NonPublic).GetValue(of);
        static string AfterDispose(IEnumerator<int> walk) {
            walk.MoveNext(); walk.Dispose();
            return "state " + Field(walk, "<>1__state") + (walk.MoveNext() ? ", resumes" : ", ends"); }
        IEnumerator Start() {)" +
        body + "}");
}

std::string outcome_of(const Json& frame) {
    if (!frame["log"].empty()) return frame["log"][0]["text"];
    std::string made;
    for (const Json& one : frame["allocations"]) {
        made += fmt::format("{}{}{}{}", made.empty() ? "" : ", ", one.value("type", ""),
                            one.contains("type") ? " " : "", one["bytes"].dump());
    }
    return made;
}

TEST_CASE("Each known difference between the runtimes is as the manual says", "[runtime]") {
    const bool on_mono = GENERATE(true, false);
    const Ran ran = run_script(script_of_facts(), {"--runtime", on_mono ? "unity" : "dotnet"});
    INFO(ran.err);
    const Json frames = ran.json()["variants"][0]["frames"];
    REQUIRE(frames.size() == facts().size() + 1);
    for (std::size_t index = 0; const Fact& fact : facts()) {
        CAPTURE(fact.statement, on_mono);
        CHECK(outcome_of(frames[++index]) == (on_mono ? fact.on_mono : fact.on_dotnet));
    }
}

TEST_CASE("A coroutine that tracecmp starts is charged no more than its own objects", "[runtime]") {
    const std::string text = script(R"(IEnumerator Own(int n) { yield return null; }
        IEnumerator Handed(int n) => Own(n);)");
    const std::string runtime = GENERATE("--runtime=unity", "--runtime=dotnet");
    for (const char* coroutine : {"Own", "Handed"}) {
        CAPTURE(runtime, coroutine);
        const Ran ran = run_script(text, {runtime, "--coroutine", coroutine, "--set", "n=1"});
        // The machine is a header, a state and a current: 32 bytes. The Coroutine has 24.
        CHECK(ran.json()["variants"][0]["allocations"]["bytes"] == 56);
    }
}

TEST_CASE("A trace has the same numbers, to the last digit, on both runtimes", "[runtime]") {
    std::mt19937_64 random{12}; // NOLINT(*-random-generator-seed,cert-*): it must be repeatable.
    std::string bits = "0x8000000000000000, 0x4B18968000000000, 0x4E6E6B2800000000";
    for (int i = 0; i < 250; ++i) bits += fmt::format(", {}", random());
    const std::string text = script(fmt::format(R"(static ulong[] all = {{ {} }}; double wide;
        IEnumerator Run() {{
            foreach (ulong bits in all) {{
                float narrow = BitConverter.Int32BitsToSingle((int)(bits >> 32));
                wide = (long)bits / 1e6;
                GetComponent<Light>().range = narrow;
                GetComponent<Rigidbody>().velocity = new Vector3((float)wide, (float)(wide / 1e6), -narrow);
                transform.position = new Vector3(narrow, (float)wide, 0);
                yield return null; }} }})",
                                                bits));
    const Json on_mono = run_script(text).json()["variants"][0]["frames"];
    const Json on_dotnet = run_script(text, {"--runtime=dotnet"}).json()["variants"][0]["frames"];
    REQUIRE(on_mono.size() == 254);
    for (std::size_t i = 0; i < on_mono.size(); ++i) {
        for (const char* key : {"log", "scene", "script"})
            REQUIRE(on_mono[i].value(key, Json{}).dump() == on_dotnet[i].value(key, Json{}).dump());
    }
}

TEST_CASE("C# that does not use UnityEngine runs on .NET, unless it is told not to", "[runtime]") {
    const std::string text =
        "class Script { System.Collections.IEnumerator Run() { yield break; } } // UnityEngine";
    const Json usual = run_script(text).json()["variants"][0];
    CHECK_THAT(usual.value("built_with", ""), ContainsSubstring(".NET 10"));
    CHECK_FALSE(usual.contains("fallback"));
    CHECK_THAT(run_script(text, {"--runtime=unity"}).json()["variants"][0].value("built_with", ""),
               ContainsSubstring("(C# 9), Mono 6.12"));
}

TEST_CASE("A script that is too new for Unity runs whole on .NET, and says so", "[runtime]") {
    // In the last, what is too new could have been left out, and the coroutine would have run.
    const auto [members, reason] = GENERATE(table<std::string, std::string>(
        {{"int[] all = [7]; IEnumerator Run() { print(all[0]); yield break; }", "Script.cs:2: "},
         {"Enemy[] all = []; IEnumerator Run() { print(7); yield break; }", "Script.cs:2: "},
         {"void Awake() { print(new[] { 7 }.MaxBy(x => x)); } IEnumerator Run() { yield break; }",
          "MaxBy"}}));
    const Ran ran = run_script(script(members), {"--format", "table", "--width", "400"});
    CHECK(ran.status == 0);
    const std::string header = ran.out.substr(0, ran.out.find("\n\n"));
    CHECK_THAT(header, ContainsSubstring("Script.cs ran on .NET") && ContainsSubstring(reason));
    CHECK_THAT(ran.out, ContainsSubstring("log (update): 7"));
    CHECK(ran.err.empty() !=
          members.starts_with("Enemy")); // That field is left out, with a notice.
    if (reason != "MaxBy") check_refused(run_script(script(members), {"--runtime=unity"}), reason);
}

TEST_CASE("A name that both compilers missed is looked up again after a new using", "[runtime]") {
    const std::string text = R"(using UnityEngine; class Script : MonoBehaviour {
        void Awake() { print(new PriorityQueue<int, int>().Count); }
        System.Collections.IEnumerator Run() { yield break; } })";
    CHECK_FALSE(run_script(text).json()["variants"][0].contains("fallback"));
    const Json mended =
        run_script("using System.Collections.Generic;" + text).json()["variants"][0];
    CHECK(mended.contains("fallback"));
}

TEST_CASE("Where Mono cannot be had, C# runs on .NET, and says so", "[runtime][elsewhere]") {
    needs_csharp();
    const Folder folder;
    create_directory(folder / "path");
    for (const char* name : {"bash", "sed", "tr", "cut", "cksum", "head", "mkdir", "rm"})
        create_symlink(process::find_program(name).value(), folder / "path" / name);
    folder.write("path/conda", "#!/bin/sh\necho tried >>tries\nexit 1\n");
    permissions(folder / "path/conda", std::filesystem::perms::owner_all);
    Setting offline = folder.setting();
    offline.environment = {{"PATH", folder / "path"},
                           {"TRACECMP_CACHE", folder / "cache"},
                           {"DOTNET_ROOT", toolchain::require_dotnet().root}};

    const Ran first = tracecmp({"Counter", "--csharp", "--width", "400"}, offline);
    CHECK(first.status == 0);
    CHECK_THAT(first.out,
               ContainsSubstring("csharp ran on .NET") && ContainsSubstring("could not install"));
    const Ran second = tracecmp({"check", "Counter", "--csharp", "--width", "400"}, offline);
    CHECK(second.status == 0);
    CHECK_THAT(second.out, ContainsSubstring("doctor --install` tries again"));
    CHECK(read_file(folder / "tries") == "tried\n");
    CHECK(tracecmp({"Counter", "--csharp", "--runtime", "unity"}, offline).status == 2);
}

TEST_CASE("A host that dies without an answer can be tried again", "[runtime]") {
    const Folder folder;
    const auto dies_once = [&](const std::string& mark) {
        return process::Launch{
            {"/bin/sh", "-c",
             R"([ -e "$0" ] || { touch "$0"; kill -SEGV $$; }; echo '{"compiled": true}' >&3)",
             folder / mark}};
    };
    CHECK(csharp::replies_of(dies_once("twice"), 2).back()["compiled"] == true);
    CHECK_THROWS_WITH(csharp::replies_of(dies_once("once"), 1),
                      ContainsSubstring("the C# host failed (Segmentation fault)"));
}

TEST_CASE("Beside a trace that was recorded on .NET, a script runs there too", "[runtime]") {
    const std::string text = script("IEnumerator Run() { print(1f / 3); yield break; }");
    const Folder folder;
    folder.write("Script.cs", text);
    folder.write("saved.json", run_script(text, {"--runtime=dotnet"}).out);
    const Ran ran = folder.tracecmp({"saved.json", "Script.cs"});
    CHECK(ran.status == 0);
    CHECK_THAT(ran.err, ContainsSubstring("saved.json was recorded on .NET"));
    CHECK(folder.tracecmp({"saved.json", "Script.cs", "--runtime=unity"}).status == 1);
}

TEST_CASE("Stopping null throws, and --set is not offered as the cure", "[runtime]") {
    const Ran ran = run_script(
        script("Coroutine none; IEnumerator Run() { StopCoroutine(none); yield break; }"));
    CHECK_THAT(ran.err, ContainsSubstring("NullReferenceException near Script.cs:2\n"));
}

TEST_CASE("The flag --runtime is refused where it is wrong or has no use", "[runtime]") {
    check_refused(tracecmp({"Fade", "--csharp", "--runtime", "untiy"}), "did you mean unity?");
    check_refused(tracecmp({"Fade", "--runtime", "unity"}), "--runtime applies to C#");
    check_refused(tracecmp({"bench", "--runtime", "unity"}), "--runtime applies to C#");
}

TEST_CASE("A script's outline has the types that no other file can declare", "[runtime]") {
    using Types = std::set<std::string>;
    const auto [text, types] = GENERATE(table<std::string, Types>({
        {"[A(1)] public sealed class One : Base<int> { class Inner { } } enum Two { }",
         {"One", "Two"}},
        {"namespace A.B { namespace C { struct S { } } interface I { } }", {"A.B.C.S", "A.B.I"}},
        {"using X; namespace A; class Pool<T> where T : class { }", {"A.Pool<>"}},
        {"partial class Shared { } // class No { }\nclass Yes { string s = \"}\"; }", {"Yes"}},
        {"#region class No {\n#if A\nclass Maybe { }\n#endif\nclass Yes { }", {"Yes"}},
        {"} } class", {}},
    }));
    const Folder folder;
    folder.write("a.cs", text);
    CHECK(source::outline_of(folder / "a.cs").types == types);
}

} // namespace
} // namespace tracecmp::testing::runtime_test
