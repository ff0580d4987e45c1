// The values that `tracecmp lower` makes up, and what a check may not be misled by.
#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "tests/tools/lower/lowering.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::testing::arguments_test {
namespace {

using Json = nlohmann::ordered_json;

/// The iterators of a document, by their methods' names.
std::map<std::string, Json> by_method(const Ran& ran) {
    std::map<std::string, Json> all;
    const Json document = ran.json();
    for (const Json& iterator : document["iterators"]) all[iterator["method"]] = iterator;
    return all;
}

TEST_CASE("Arguments are made up until each yield is reached", "[lower]") {
    const Ran ran =
        run_lower(R"(using System; using System.Collections.Generic;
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
                  {"--format", "json", "--set", "low=4321", "--set", "range=1,8765", "--set",
                   "skipped=0", GENERATE("--runtime=unity", "--runtime=dotnet")});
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
    const Ran ran =
        run_lower(R"(using System; using System.Collections.Generic;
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

TEST_CASE("Fields that nobody has filled in do no harm, until --set fills one in", "[lower]") {
    needs_csharp();
    const Folder folder;
    folder.write("abc", "");
    // The folder's name makes it a new script, whose check is not in the cache.
    folder.write("Risky.cs", "// " + (folder / "").string() + R"(
        using System.Collections; using System.IO; using UnityEngine;
        class Script : MonoBehaviour {
            public string prefix;
            IEnumerator Clear(string prefix) { File.Delete(prefix + "abc"); yield return null; } }
        class Store {
            public string Name { get; set; }
            IEnumerator Drop() { File.Delete(Name + "abc"); yield return null; } })");
    const std::map all = by_method(folder.tracecmp({"lower", "Risky.cs", "--format", "json"}));
    CHECK(exists(folder / "abc"));
    for (const char* method : {"Clear", "Drop"})
        CHECK_THAT(all.at(method).value("unchecked", ""), ContainsSubstring("come to File.Delete"));

    folder.write("my_abc", "");
    CHECK(
        folder.tracecmp({"lower", "Risky.cs", "--coroutine", "Drop", "--set", "Name=my_"}).status ==
        0);
    CHECK(exists(folder / "abc"));
    CHECK_FALSE(exists(folder / "my_abc"));
}

TEST_CASE("Finalizers, stack traces and clocks make no sound class disagree", "[lower]") {
    const Ran ran =
        run_lower(R"(using System; using System.Collections.Generic; using System.IO;
        class Temporary { string name; public Temporary(string name) => this.name = name; ~Temporary() { File.Delete(name); } }
        class Bomb { ~Bomb() { throw new Exception(); } }
        static class Sound {
            static void Collect() { GC.Collect(); GC.WaitForPendingFinalizers(); }
            static async void Measure(string text) => Console.WriteLine(text[99]);
            static IEnumerable<int> Litters(string name) { new Temporary(name); yield return 1; Collect(); }
            static IEnumerable<int> Forgets(string text) { yield return 1; Measure(text); }
            static IEnumerable<object> Explains() {
                var all = new List<string>();
                try { int.Parse("x"); } catch (FormatException e) { all.Add($"failed: {e}"); }
                yield return all[0]; yield return all; }
            static readonly List<Bomb> kept = new List<Bomb>();
            static IEnumerable<int> Plants() { for (int i = 0; i < 9; i++) kept.Add(new Bomb()); yield return 1; }
            static IEnumerable<int> Collects() { kept.Clear(); Collect(); yield return 1; }
            // It stands for a clock that ticks just after the first run, and again in the fifth.
            static int Ticks() {
                int runs = AppDomain.CurrentDomain.GetData("runs") as int? ?? 0;
                if (!hasRun) AppDomain.CurrentDomain.SetData("runs", ++runs);
                hasRun = true;
                return runs < 2 ? 0 : runs < 5 ? 1 : 2; }
            static bool hasRun;
            static IEnumerable<int> Stamps() { yield return Ticks(); }
        })",
                  {"--format", "json", GENERATE("--runtime=unity", "--runtime=dotnet")});
    CHECK(ran.status == 0);
    std::map<std::string, Json> all = by_method(ran);
    for (const char* method : {"Litters", "Forgets", "Explains", "Collects"}) {
        CAPTURE(method, all[method].value("unchecked", ""));
        CHECK(all[method].value("yields_not_reached", Json{}).dump() == "[]");
    }
    CHECK_THAT(all["Stamps"].value("unchecked", ""),
               ContainsSubstring("two runs of Roslyn's own class differ"));
}

} // namespace
} // namespace tracecmp::testing::arguments_test
