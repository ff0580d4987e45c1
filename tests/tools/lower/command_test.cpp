// `tracecmp lower` as a user runs it, and the generated code in the other views.
#include <csignal>

#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/script.hpp"
#include "tests/tools/views/html/page.hpp"
#include "tests/tools/views/stepper/stepping.hpp"
#include "tools/prove/lowering/lowered_script.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/support/text.hpp"
#include "tools/views/generated.hpp"
#include "tools/views/stepper/panes.hpp"

namespace tracecmp::testing::command_test {
namespace {

using Json = nlohmann::ordered_json;

std::string sample(const std::string& name) { return source_dir() / "docs/lowering" / name; }

Ran lower(const std::string& text, Words flags = {},
          const std::map<std::string, std::string>& environment = {}) {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", text);
    flags.insert(flags.begin(), {"lower", "Script.cs", "--width", "400"});
    Setting setting = folder.setting();
    setting.environment = environment;
    return tracecmp(flags, setting);
}

TEST_CASE("The JSON of lower has the fields, the reasons, the code and what was checked",
          "[lower]") {
    needs_csharp();
    const Json iterator =
        tracecmp({"lower", sample("Quiz.cs"), "--format", "json", "--pass", "hoist"})
            .json()["iterators"][0];
    CHECK(iterator["method"] == "Start");
    CHECK(iterator["class"] == "<Start>d__0");
    CHECK(iterator["fields"].dump() ==
          R"([{"name":"<>1__state","type":"int"},{"name":"<>2__current","type":"object"},)"
          R"({"name":"<x>5__2","type":"int"}])");
    CHECK(iterator["locals"][1]["name"] == "fresh");
    CHECK(iterator["locals"][1]["field"].is_null());
    CHECK(iterator["locals"][3]["field"] == "<x>5__2");
    CHECK(iterator["verified"].dump() ==
          R"({"fields":true,"steps":3,"disposals":2,"exceptions":3})");
    CHECK(iterator["passes"].size() == 1);

    const std::string code = iterator["code"];
    const auto line = std::ranges::count(code.substr(0, code.find("<x>5__2 = 3;")), '\n');
    CHECK(iterator["source_lines"][static_cast<std::size_t>(line)] == 11);
}

TEST_CASE("Each pass is shown with its changes, and a wide terminal has two panes", "[lower]") {
    needs_csharp();
    const std::string passes = words_in(tracecmp({"lower", sample("Blink.cs"), "--passes"}).out);
    CHECK_THAT(passes, ContainsSubstring("Pass 1: desugar") &&
                           ContainsSubstring("\n+ 9 goto test_9;") &&
                           ContainsSubstring("\n 12 transform.localScale = kept * size;") &&
                           ContainsSubstring("// live: kept and i; next: [1] or the end") &&
                           ContainsSubstring("\n+ 9 <i>5__3++;"));
    CHECK_THAT(words_in(tracecmp({"lower", sample("Blink.cs"), "--width", "115"}).out),
               ContainsSubstring("13 [1] yield return null; │ 13 [1] return true;"));
    check_refused(tracecmp({"lower", "Fade", "--pass", "hoisting"}), "did you mean hoist?");
    check_refused(tracecmp({"lower", sample("Blink.cs"), "--coroutine", "Strat"}),
                  "did you mean Start?");
    check_refused(tracecmp({"lower", "Fade", "Shield"}), "one effect");
    check_refused(lower("class Plain { }"), "has no iterator");
}

TEST_CASE("What was not checked is never said to be", "[lower]") {
    const Ran ran = lower(script(R"(Enemy boss;
        IEnumerator Clean() { yield return 1; }
        IEnumerator Unknown() { Enemy e = Enemy.Find(); var gone = Game.Next(); yield return 1; e.Hit(); }
        IEnumerator Needy(float time) { System.IO.File.Create("ran"); yield return time; }
        IEnumerator Uses() { yield return Unknown(); }
        IEnumerator Clock() { yield return Guid.NewGuid().ToString(); }
        IEnumerator Untyped() { var e = Enemy.Find(); yield return 1; e.Hit(); }
        IEnumerator Wrong() { int n = "one"; yield return n; })"),
                          {"--format", "json"});
    CHECK(ran.status == 2);
    const Json all = ran.json()["iterators"];
    REQUIRE(all.size() == 5);
    CHECK(all[0]["class"] ==
          "<Clean>d__1"); // The field before it counts, though it had to be left out.
    CHECK(all[0]["verified"]["steps"] == 2);
    CHECK(all[1]["verified"].is_null());
    CHECK(all[1]["fields"][2].dump() == R"({"name":"<e>5__2","type":"Enemy"})");
    CHECK(all[2]["verified"]["steps"] == 0);
    CHECK_THAT(all[2].value("unchecked", ""), ContainsSubstring("--set time="));
    CHECK(all[3]["verified"].is_null());
    CHECK_THAT(all[4].value("unchecked", ""),
               ContainsSubstring("two runs of Roslyn's own class differ"));
    CHECK_THAT(ran.json()["not_lowered"].dump(),
               ContainsSubstring("the type of e at line 8 is unknown") &&
                   ContainsSubstring("CS0029"));
}

TEST_CASE("Nothing of a script is run unless its iterator can be called", "[lower]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", script(R"(object made = System.IO.Directory.CreateDirectory("ran");
        IEnumerator Run(float time) { yield return time; })"));
    CHECK_THAT(folder.tracecmp({"lower", "Script.cs"}).out, ContainsSubstring("\nFIELDS CHECKED"));
    CHECK_FALSE(exists(folder / "ran"));
    CHECK_THAT(folder.tracecmp({"lower", "Script.cs", "--set", "time=1"}).out,
               ContainsSubstring("\nCHECKED"));
}

/// The iterators of a document, by their methods' names.
std::map<std::string, Json> by_method(const Ran& ran) {
    std::map<std::string, Json> all;
    const Json document = ran.json();
    for (const Json& iterator : document["iterators"]) all[iterator["method"]] = iterator;
    return all;
}

TEST_CASE("Arguments are made up until each yield is reached", "[lower]") {
    const Ran ran = lower(R"(using System; using System.Collections.Generic;
        interface IPin { int Id { get; } }
        class Pin : IPin { public int Id => 1; }
        class Link { public int Value; public Link Next; }
        abstract class Shape {
            protected abstract int Sides { get; }
            public virtual IEnumerable<int> Corners() { for (int i = 0; i < Sides; i++) yield return i; } }
        class Dot : Shape { protected override int Sides => 0; public override IEnumerable<int> Corners() => null; }
        class Square : Shape { protected override int Sides => 4; }
        class Bag<T> where T : IComparable<T> {
            List<T> items;
            public Bag(int capacity) => items = new List<T>(capacity);
            public void Add(T item) => items.Add(item);
            IEnumerable<T> Items() { foreach (T item in items) yield return item; } }
        static class Helpers {
            static IEnumerable<int> Parts((int, int) cell) { yield return cell.Item2; }
            static IEnumerable<int> Ids<T>() where T : IPin, new() { yield return new T().Id; }
            static IEnumerable<int> Pinned(IPin pin, int[,] grid) { yield return pin.Id + grid[2, 2]; }
            static IEnumerable<int> Second(Link first) { yield return first.Next.Value; }
            static IEnumerable<R> Mapped<T, R>(IEnumerable<T> all, Func<T, R> map, IComparer<T> order) {
                foreach (T one in all) if (order.Compare(one, default) > 0) yield return map(one); }
            static IEnumerable<string> Keys(IReadOnlyDictionary<string, double> table) {
                foreach (var entry in table) yield return entry.Key; }
            static IEnumerable<int> Branches(int n, string mode) {
                if (n > 100) yield return 1;
                if (mode == "fast") yield return 2;
                if (n != n + 0) yield return 3; }
            static IEnumerable<T> Outer<T>(T[] list, int skipped) {
                return Captures();
                IEnumerable<T> Captures() { yield return list[skipped]; } }
            static IEnumerable<int> Given(int low, (int, int) range, int high) {
                if (low == 4321 && range.Item2 == 8765) yield return high; }
        })",
                          {"--format", "json", "--set", "low=4321", "--set", "range=1,8765",
                           "--set", "skipped=0", GENERATE("--runtime=unity", "--runtime=dotnet")});
    CHECK(ran.status == 0);
    std::map<std::string, Json> all = by_method(ran);
    REQUIRE(all.size() == 11);
    for (const auto& [name, iterator] : all) {
        CAPTURE(name, iterator.value("unchecked", ""));
        CHECK(iterator.value("yields_not_reached", Json{}).dump() ==
              (name == "Branches" ? "[11]" : "[]"));
    }
    CHECK(all["Parts"]["made_up"].dump() == R"x([{"cell":"(2, 3)"}])x");
    CHECK(all["Ids"]["made_up"].dump() == R"([{"T":"Pin"}])");
    CHECK(all["Given"]["made_up"].dump() == R"([{"high":"2"}])");
    CHECK(all["Captures"]["made_up"].dump() == R"([{"T":"int","list":"[1, 2, 3, 2]"}])");
    CHECK(all["Corners"]["made_up"].dump() == R"x([{"this":"new Square()"}])x");
    CHECK_THAT(all["Items"]["made_up"].dump(),
               ContainsSubstring("new Bag<int>(capacity: 2) { Add(1), Add(2),"));
}

TEST_CASE("An object is made up where no constructor or subclass gives a useful one", "[lower]") {
    const Ran ran = lower(R"(using System; using System.Collections.Generic;
        interface IEdge<V> { V Target { get; } }
        interface IGraph<V, E> where E : IEdge<V> { IEnumerable<E> EdgesOf(V vertex); T Tag<T>(in T tag); }
        interface ICounted { int Count { get; } }
        abstract class Mapper<A, B> {
            readonly A[] all;
            protected Mapper(A[] all) => this.all = all;
            internal abstract B Map(A one);
            IEnumerable<B> Mapped() { foreach (A one in all) yield return Map(one); } }
        class Search {
            List<string> found;
            Search(string licence) => throw new NotSupportedException();
            IEnumerable<string> Found() { foreach (string one in found) yield return one; } }
        class Chain {
            int length;
            internal void AddLink(int size) => length += size;
            IEnumerable<int> Links() { if (length > 0) yield return length; } }
        class Filter {
            readonly string name = "all";
            IEnumerable<int> Unnamed() { if (name == null) yield return 0; } }
        class Table {
            static readonly Random dice = new Random();
            readonly int salt = dice.Next();
            IEnumerable<int> Salted() { yield return salt; } }
        static class Helpers {
            static IEnumerable<V> Targets<G, V, E>(G graph, V from) where G : IGraph<V, E>, ICounted where E : IEdge<V> {
                if (graph.Count > 0) foreach (E edge in graph.EdgesOf(from)) yield return edge.Target; }
            static IEnumerable<T> Cast<T>() { object text = "text"; yield return (T)text; }
            static IEnumerable<int> Zero(int n) { if (n == 0) yield return n; }
            static IEnumerable<string> Named(Type type) { yield return type.Name; }
            static IEnumerable<int> Optional(int count = 0) { if (count > 0) yield return count; }
        })",
                          {"--format", "json", GENERATE("--runtime=unity", "--runtime=dotnet")});
    std::map<std::string, Json> all = by_method(ran);
    REQUIRE(all.size() == 10);
    for (const auto& [name, iterator] : all) {
        CAPTURE(name, iterator.value("unchecked", ""));
        CHECK(iterator.value("yields_not_reached", Json{}).dump() == "[]");
    }
    CHECK(all["Mapped"]["made_up"][0]["this"] == "a stub of Mapper { all = [1, 2, 3, 2] }");
    CHECK(all["Targets"]["made_up"][0]["G"] == "stub of IGraph");
    CHECK_THAT(all["Found"]["made_up"].dump(), ContainsSubstring("a Search { found = ["));
    CHECK_THAT(all["Links"]["made_up"].dump(), ContainsSubstring("new Chain() { AddLink(1),"));
}

TEST_CASE("Made-up arguments do no harm, and prove nothing unless they reach a yield", "[lower]") {
    needs_csharp();
    const Folder folder;
    folder.write("abc", "");
    folder.write("Risky.cs", R"(using System; using System.Collections.Generic; using System.IO;
        interface IStore { void Drop(string name); }
        class Disk : IStore { public void Drop(string name) => File.Delete(name); }
        class Risky {
            static int Deep(int n) => Deep(n + 1) + 1;
            static int Abyss => Abyss + 1;
            IEnumerable<int> Refuses(int n) { if (n != n * n - 9900) throw new ArgumentException(); yield return n; }
            IEnumerable<int> Spins(int n) { while (n < 5000) { try { n |= 1; } catch { } } yield return n; }
            IEnumerable<int> Recurses(int n) { yield return Deep(n); }
            IEnumerable<string> Swells(string text) { while (true) { text += text; yield return text; } }
            IEnumerable<int> Deletes(string path) { File.Delete(path); yield return 1; }
            IEnumerable<int> Drops(Disk disk, string name) { try { ((IStore)disk).Drop(name); } catch { } yield return 1; }
            public class Options { public string folder; }
            IEnumerable<int> Cleans(Options options) { File.Delete(options.folder + "abc"); yield return 1; }
            IEnumerable<object> Reflects(string name) { yield return Activator.CreateInstance(typeof(StreamWriter), name); }
            IEnumerable<int> DropsLater(string name) { yield return 1; new Disk().Drop(name); yield return 2; }
            IEnumerable<int> SpinsLater(int n) { yield return n; while (n != 5000) n |= 1; yield return 0; }
            IEnumerable<int> Crashes(int n) { yield return 1; if (n != 2) yield return Abyss; }
            IEnumerable<int> Last(int n) { yield return n; }
        })");
    const Ran ran = folder.tracecmp({"lower", "Risky.cs", "--width", "999"});
    CHECK(ran.status == 0);
    CHECK(exists(folder / "abc"));
    Words verdicts;
    for (const std::string_view line : lines_in(ran.out)) {
        if (line.contains("CHECKED against")) verdicts.emplace_back(line);
    }
    const std::vector<std::pair<std::string, std::string>> expected{
        {"FIELDS",
         "no made-up arguments took it to a yield, and with the first it threw ArgumentException"},
        {"FIELDS", "did too much work"},
        {"FIELDS", "did too much work"},
        {"CHECKED", R"(It was cut off before its end. Nothing threw. Made up: text = "abc".)"},
        {"FIELDS", "with the first it was stopped, because it may come to File.Delete"},
        {"FIELDS", "it may come to File.Delete"},
        {"FIELDS", "it may come to File.Delete; it takes options"},
        {"FIELDS", "it may come to Activator.CreateInstance"},
        {"CHECKED", "The run did not reach [10]. It was cut off before its end."},
        {"CHECKED", "The run did not reach [12]. It was cut off before its end."},
        {"CHECKED", "The run did not reach [14]."},
        {"CHECKED", "Made up: n = 2."}};
    REQUIRE(verdicts.size() == expected.size());
    for (const auto& [verdict, parts] : std::views::zip(verdicts, expected))
        CHECK_THAT(verdict,
                   Catch::Matchers::StartsWith(parts.first) && ContainsSubstring(parts.second));
}

TEST_CASE("A project gives its global usings, its helpers and a class for an interface",
          "[lower]") {
    needs_csharp();
    const Folder folder;
    folder.write("Game/Game.csproj", "");
    folder.write("Game/Usings.cs", "global using System.Numerics; global using Tools; global using "
                                   "Count = int; Missing.Run();");
    folder.write("Game/Twice.cs",
                 R"(namespace Tools { [Marked(typeof(int[]), new[] { 1 })] static class Doubling {
        public static int Twice<[Pure] T>([Within(0, Most = 9)] [Positive] ref this T n) where T : struct => 2; } })");
    folder.write("Game/IPile.cs",
                 "interface IPile<T> : System.ICloneable { T Top { get; } bool IsFull { get; } }");
    folder.write("Game/Pile.cs", R"(class Pile<T> : IPile<T> {
        T[] all; public T Top => all[0]; public bool IsFull => false; public object Clone() => this;
        public void Push(T one) => all = new[] { one }; })");
    folder.write("Game/Rule.cs", "delegate bool Rule<T>(T one) where T : new();");
    folder.write("Tests/Tests.csproj", "");
    folder.write("Tests/Usings.cs", "global using Rival; namespace Rival { class BigInteger { } }");
    folder.write("Game/Walk.cs", R"(using System.Collections.Generic;
        class Walk { IEnumerable<BigInteger> Run(IPile<Count> pile, Rule<int> rule) { var top = pile.Top; yield return top.Twice(); } })");
    const Ran ran =
        folder.tracecmp({"lower", "Game/Walk.cs", "--project", ".", "--format", "json"});
    CHECK(by_method(ran)["Run"]["yields_not_reached"] == Json::array());
}

TEST_CASE("A printed class that does not compile, or differs for made-up arguments, disagrees",
          "[lower]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", R"(using System.Collections; class Script {
        IEnumerable Broken() { yield return "Gone"; }
        IEnumerable Wrong(int n) { yield return 0; if (n == 50) yield return "Gone"; }
        IEnumerable Sound(int n) { yield return n; }
        static async System.Threading.Tasks.Task<int> Later() => 1;
        async void Call() => Sound(await Later()); })");
    const auto spoil = [](lower::Lowering& it) {
        if (const auto at = it.twin.code.find(R"("Gone")"); at != std::string::npos)
            it.twin.code.replace(at, 6, it.method == "Broken" ? "Gone" : "null");
    };
    const lower::LoweredFile file = prove::lowered_script({folder / "Script.cs"}, {}, {}, spoil);
    const auto verdict = [&](std::size_t index) {
        return views::proof_sentence(file.iterators.at(index), "Roslyn");
    };
    CHECK_THAT(verdict(0),
               ContainsSubstring("DISAGREES with Roslyn: the printed class does not compile"));
    CHECK_THAT(verdict(1), ContainsSubstring("DISAGREES") && ContainsSubstring("Made up: n = 50."));
    CHECK(verdict(2).starts_with("CHECKED"));
}

TEST_CASE("The verdict tells of an exception that cut the run short", "[lower]") {
    CHECK_THAT(
        lower(
            script("List<int> all; IEnumerator Run() { yield return 0; yield return all.Count; }"))
            .out,
        ContainsSubstring(
            "The code itself threw NullReferenceException. The run did not reach [2]."));
}

TEST_CASE("An iterator that hangs keeps the check of its fields", "[lower]") {
    const Ran ran = lower(script("IEnumerator Run() { while (enabled) { } yield break; }"), {},
                          {{"TRACECMP_FRAME_SECONDS", "1"}});
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out,
               ContainsSubstring("FIELDS CHECKED") && ContainsSubstring("took more than 1 s"));
}

TEST_CASE("A disagreement shows Roslyn's fields, and the status is 1", "[lower]") {
    // This is the limit that docs/guides/lowering.md states: a filter's variable gets no field.
    const Ran ran = lower(script(R"(IEnumerator Run() {
        try { print(1); } catch (Exception e) when (e.Message is string text) { }
        yield return 0; })"),
                          {"--csharp-debug"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, ContainsSubstring("Roslyn's <Run>d__0 has these fields:") &&
                            ContainsSubstring("  System.String <text>5__2") &&
                            ContainsSubstring("\nDISAGREES"));
}

TEST_CASE("Statements may be nested 200 deep, and no deeper", "[lower]") {
    const auto nested = [](int depth) {
        return script(fmt::format("IEnumerator Run() {{ {}yield return 1; }}",
                                  views::repeated("if (enabled) ", depth - 1)));
    };
    CHECK(lower(nested(200), {"--format", "json"}).json()["iterators"][0]["verified"]["steps"] ==
          2);
    check_refused(lower(nested(201)), "Script.cs:2: statements are nested more than 200 deep");
}

TEST_CASE("An interrupted lower leaves no temporary folder", "[lower][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", script(R"(IEnumerator Start() {
        System.IO.File.WriteAllText("running", "");
        while (true) System.Threading.Thread.Sleep(10);
        yield break;
    })"));
    create_directory(folder / "tmp");
    Setting setting = folder.setting();
    setting.environment = {{"PROGRAM", program()}, {"TRACECMP_FRAME_SECONDS", "300"}};
    const Ran ran = run({"bash", "-c", R"(
        TMPDIR=$PWD/tmp env --default-signal=INT "$PROGRAM" lower Script.cs &
        until [[ -e running ]]; do kill -0 $! || exit; sleep 0.05; done
        ls tmp; kill -INT $!; wait $!)"},
                        setting);
    CHECK(ran.status == 128 + SIGINT);
    CHECK_THAT(ran.out, ContainsSubstring("tracecmp-"));
    CHECK(is_empty(folder / "tmp"));
}

TEST_CASE("The command show has a script's generated code, and its object's bytes", "[lower]") {
    needs_csharp();
    CHECK_THAT(words_in(tracecmp({"show", sample("Blink.cs"), "--width", "200"}).out),
               ContainsSubstring("generated from Blink.cs: 1 checked") &&
                   ContainsSubstring("[1]> case 1:"));
    for (const char* runtime : {"--runtime=unity", "--runtime=dotnet"}) {
        CHECK_THAT(words_in(tracecmp({"show", sample("Blink.cs"), "--layout", runtime}).out),
                   ContainsSubstring("56 bytes") &&
                       ContainsSubstring("16 pppppppp <>2__current object") &&
                       ContainsSubstring("32 ssss <>1__state int"));
    }
}

TEST_CASE("The stepper marks the case at which a script will go on", "[lower][stepper]") {
    needs_csharp();
    const trace::Comparison comparison =
        subjects::compare({subjects::script_subject({sample("Quiz.cs")})}, {});
    const trace::Identity pane =
        views::Generated{"Quiz.cs", prove::lowered_script({sample("Quiz.cs")}, {}, {})}.pane();
    views::stepper::Session session{comparison, nullptr};
    session.add_generated(pane, "Quiz.cs");
    session.press("right");
    const std::string code = words_of(code_pane(session, session.tiles.back(), {100, 60}));
    CHECK_THAT(
        code, Catch::Matchers::Matches(
                  R"([^]*○\d+ \[1\] case 1:[^]*▶\d+ \[2\] return true; \n▷\d+ \[2\] case 2:[^]*)"));
}

} // namespace

TEST_CASE_METHOD(Page, "The report lights a script's state, and goes through the passes",
                 "[lower][report][browser]") {
    needs_csharp();
    report({sample("Blink.cs")}, "#frame=2");
    CHECK(texts(".state text") == Words{"0", "1", "-1"});
    CHECK(text(".state.lit text") == "1");
    CHECK(evaluate("[...document.querySelectorAll('.transition')].map((arrow) => "
                   "arrow.dataset.from + '>' + arrow.dataset.to + (arrow.matches('.lit') ? '!' : "
                   "'')).join()") == "0>-1,0>1,1>-1,1>1!");
    CHECK_THAT(text(".generated .will-resume code"), ContainsSubstring("case 1:"));
    CHECK_THAT(text(".generated .proof"), ContainsSubstring("CHECKED"));

    evaluate("document.querySelectorAll('.passes button')[1].click()");
    CHECK_THAT(text(".generated .here code"), ContainsSubstring("yield return null;"));
    CHECK_THAT(text(".generated .changed code"), ContainsSubstring("int i = 1;"));
    press("End");
    CHECK(text(".state.lit text") == "-1");
    check_quiet();
}

} // namespace tracecmp::testing::command_test
