// Where C# and C++ part ways, a port goes C#'s way or is refused with the line.
#include <regex>

#include "tests/tools/port/porting.hpp"

namespace tracecmp::testing::differences_test {
namespace {

TEST_CASE("A port changes the struct that C# does, and throws when C# does", "[port][elsewhere]") {
    const Words log = agreed_log(script(R"(
    struct Tally {
        public int n; public void Up() { n++; }
        public int this[int i] { get => n + i; set => n = value; }
        public readonly int Tried() { Up(); return n; }
    }
    struct Outer { public Tally inner; public void Up() => inner.Up(); }
    class Box { public Tally tally; public int Size { get; set; } public void Take(int a) { } }
    Tally Auto { get; set; } readonly Tally frozen; Tally plain; Vector3 Aim { get; set; } = Vector3.one;
    int level = 1, calls; Box none; Transform nowhere; Tally[] tallies = new Tally[1]; Action<int> told;
    int Next() => ++calls;
    int Raise() => ++level;
    int Watch(in int seen) { level = 9; return seen; }
    int Poke(in Tally seen) { seen.Up(); return seen.n; }
    int Sum(ref int seen) => seen * 10 + Raise() - seen;
    int Drop(ref int slot) { tallies = new Tally[1]; return ++slot; }
    int Forget() { told = null; return 5; }
    void Try(string name, Action action) { calls = 0; try { action(); } catch (Exception) { Debug.Log(name + " " + calls); } }
    void Again(Exception e) { throw e; }
    int Retry() { again: if (Next() < 3) goto again; if (calls > 0) return 1; return 2; }
    IEnumerable<int> Retries() { again: if (Next() < 3) goto again; if (calls > 0) yield break; yield return 2; }
    IEnumerator Start() {
        var list = new List<Tally> { plain }; var outers = new[] { new Outer() };
        Auto.Up(); frozen.Up(); list[0].Up(); (calls == 0 ? plain : Auto).Up(); Aim.Set(0, 0, 0);
        Debug.Log($"copies {Auto.n} {frozen.n} {list[0].n} {plain.n} {Aim.x} {plain.Tried()} {Poke(plain)}");
        foreach (Outer it in outers) { it.Up(); it.inner.Up(); yield return null; Debug.Log("foreach " + it.inner.n); }
        var numbers = new List<int> { 1, 2 };
        Debug.Log($"in {Watch(level)} {Watch(numbers[0])} {Sum(ref level)} {Drop(ref tallies[0].n)}");

        Try("call", () => none.Take(Next()));
        Try("setter", () => nowhere.position = Vector3.up * Next());
        Try("equals", () => nowhere.Equals(Next() > 0 ? null : transform));
        Try("field", () => none.tally.n = Next());
        Try("item", () => tallies[3].n = Next());
        Try("indexer", () => tallies[3][Next()] += Next());
        Try("counter", () => none.tally[Next()]++);
        Try("sum", () => Debug.Log(Mathf.Max(none.Size, Next())));
        Try("walk", () => { foreach (int it in numbers) numbers[0] = Next(); });
        told = it => Debug.Log("told " + it); told?.Invoke(Forget());
        try { try { Debug.Log(numbers[7]); } catch (Exception e) { Again(e); } }
        catch (ArgumentOutOfRangeException) { Debug.Log("same type"); }
        try { Debug.Log(Mathf.Max(tallies[3].n, none.Size)); } catch (IndexOutOfRangeException) { Debug.Log("left one"); }

        const string nul = "a\0b"; float nan = float.NaN;
        Debug.Log($"{new List<float> { nan }.Contains(nan)} {Math.Max(1f, nan)} {(nul + "\0c").Length} {nul == "a"}");
        foreach (int it in Retries()) Debug.Log("not left");
        Debug.Log("retry " + Retry());
        switch (calls) { case 0: try { break; } finally { calls++; } default: try { goto case 0; } finally { calls++; } }
        Debug.Log("cases " + calls);
        var gone = new GameObject(); DestroyImmediate(gone);
        Debug.Log($"{gone.Equals(null)} {gameObject.Equals(null)} {gameObject.Equals(gameObject)}");
    })"));
    CHECK(log == Words{"1: copies 0 0 0 0 1 0 0",
                       "2: foreach 1",
                       "2: in 9 1 90 1",
                       "2: call 1",
                       "2: setter 1",
                       "2: equals 1",
                       "2: field 0",
                       "2: item 0",
                       "2: indexer 0",
                       "2: counter 0",
                       "2: sum 0",
                       "2: walk 1",
                       "2: told 5",
                       "2: same type",
                       "2: left one",
                       "2: True NaN 5 False",
                       "2: retry 1",
                       "2: cases 6",
                       "2: DestroyImmediate(New Game Object)",
                       "2: True False True"});
}

TEST_CASE("A port has C#'s statics, restarts and order of scripts, and no reserved name",
          "[port][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", script(R"(
    enum _Mode { _On, On_, a__b }
    static int early = late + 1, late = 5, doubled = Table.size * 2, unread = ++bumped, bumped;
    static class Table { public static readonly int size = Other.size + 1; }
    static class Other { public static int size = Three(); static int Three() => 3; }
    class Tween {
        readonly string name; public Tween(string name) { this.name = name; } public Tween(bool unnamed) { }
        public IEnumerator Run() { yield return null; Debug.Log(name); }
    }
    [DefaultExecutionOrder(-5)] class Sooner : MonoBehaviour { void Update() { if (Time.frameCount == 2) Debug.Log("sooner"); } }
    int _Show = 1, Show_ = 2, @int = 3, int_ = 4; IEnumerator counting;
    int _Size { get => _Show; set => _Show = value; }
    [RuntimeInitializeOnLoadMethod] static void Loaded() => Debug.Log("loaded " + bumped);
    [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)] static void Clear() => bumped += 10;
    void Awake() { bumped += 100; gameObject.AddComponent<Sooner>(); new Tween(true); }
    void Update() { if (Time.frameCount == 2) Debug.Log("later"); }
    IEnumerable<int> From(int _x, int y_) { Action add = () => _x += y_; add(); yield return _x; }
    IEnumerator Count() {
        try { for (int __i = 0; ; __i++) { Debug.Log("count " + __i); yield return null; } }
        finally { Debug.Log("never"); }
    }
    IEnumerator Start() {
        _Size += 4;
        foreach (int it in From(1, 2)) Debug.Log($"{_Show}{Show_}{@int}{int_} {_Mode._On} {_Mode.a__b} {it}");
        Debug.Log($"statics {early} {late} {doubled}");
        counting = Count(); StartCoroutine(counting); StopCoroutine(counting);
        var steps = new List<IEnumerator> { new Tween("a tween with a long name").Run(), null };
        foreach (IEnumerator step in steps) yield return step;
        StartCoroutine(counting); StopAllCoroutines();
    })"));
    const Ran ran = folder.tracecmp(
        {"port", "Script.cs", "-o", "out", "--sanitize", "--opt", "0", "--format", "json"});
    INFO(ran.err);
    REQUIRE(ran.status == 0);
    CHECK(log_of(ran) == Words{"1: loaded 111", "1: 5234 _On a__b 3", "1: statics 1 5 8",
                               "1: count 0", "2: sooner", "2: later", "2: a tween with a long name",
                               "3: count 1"});

    const std::regex quoted{R"("[^"]*"|//.*)"};
    const std::regex reserved{R"(\b_[A-Z]\w*|\w*__\w*)"};
    for (const char* variant : {"lowered", "generator", "awaitable"}) {
        const std::string code = std::regex_replace(
            read_file(folder / ("out/script_" + std::string{variant} + ".cpp")), quoted, "");
        std::smatch found;
        std::regex_search(code, found, reserved);
        CHECK(found.str().empty());
    }
}

TEST_CASE("What a port would give another meaning is refused with its line", "[port][elsewhere]") {
    const Ran ran = run_script(script(R"(
    class Saved : ISerializationCallbackReceiver { public int n; public void OnBeforeSerialize() { }
        public void OnAfterDeserialize() { n++; } }
    [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)] static void Boot() { new GameObject(); }
    static class Hen { public static int n = Egg.n + 1; }
    static class Egg { public static int n = Hen.n + 1; }
    static int ids; static class One { public static int id = ++ids; } static class Two { public static int id = ++ids; }
    static float unread = UnityEngine.Random.value;
    class Named { public override bool Equals(object other) => true; public override int GetHashCode() => 0; }
    class Base { public Base() { ids++; } public Base(int n) : this() { } }
    class Derived : Base { public int seen = ids; }
    class Shown { public int n; public override string ToString() => "n" + n; }
    [System.Diagnostics.Conditional("NEVER")] void Trace() => Debug.Log("trace");
    IEnumerator Start() {
        Debug.Log(new Saved().n + Hen.n + One.id + Two.id + new Derived().seen); new Base(1);
        Debug.Log(new List<Named>().Contains(null));
        var shown = new Shown(); Debug.Log($"{shown} {++shown.n}");
        Action traces = () => Trace();
        yield return null;
    })"),
                               {"--variants", "awaitable"});
    CHECK(ran.status == 2);
    for (const char* line :
         {":4: cannot translate OnAfterDeserialize, which Unity calls",
          ":5: cannot translate Boot, which needs the scene before",
          ":7: cannot translate the static initializers of Egg and Hen, which need each other",
          ":8: cannot translate a static initializer that changes ids",
          ":9: cannot translate a static field whose initializer needs the scene",
          ":11: cannot translate a constructor that calls another",
          ":12: cannot translate an initializer that has to run before",
          ":17: cannot translate List.Contains, which calls the Equals of Named",
          ":18: cannot translate a text in which it matters when the ToString of Shown",
          ":19: cannot translate a call of Trace, which C# leaves out"})
        CHECK_THAT(ran.err, ContainsSubstring(line));
}

TEST_CASE("An exception that would outlive its catch is refused with its line",
          "[port][elsewhere]") {
    const auto refusals = [](const std::string& members) {
        return run_script(script(members), {"--variants", "lowered"}).err;
    };
    CHECK_THAT(refusals(R"(Exception last;
    IEnumerator Start() { Exception kept = null;
        Exception later; try { later = last; } catch (Exception e) { kept = e; } yield return null; })"),
               ContainsSubstring(":2: cannot translate a field that holds an exception") &&
                   ContainsSubstring(":3: cannot translate an exception that is null") &&
                   ContainsSubstring(":4: cannot translate an exception that is declared without"));
    CHECK_THAT(refusals(R"(IEnumerator Start() { Action later = null;
        try { Debug.Log(1); } catch (Exception e) { later = () => Debug.Log(e.Message); } yield return null; })"),
               ContainsSubstring(":3: cannot translate an exception that a coroutine keeps"));
}

TEST_CASE("port refuses code that is nested too deeply before it runs any", "[port][elsewhere]") {
    std::string sum = "0";
    for (int i = 0; i < 1001; ++i) sum += " + Time.frameCount";
    const std::string text =
        script("IEnumerator Start() { System.IO.File.WriteAllText(\"ran\", \"\");"
               " yield return " +
               sum + "; }");
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", text);
    check_refused(folder.tracecmp({"port", "Script.cs", "-o", "out"}),
                  "Script.cs:2: an expression is nested more than 1000 deep");
    CHECK_FALSE(exists(folder / "ran"));
}

} // namespace
} // namespace tracecmp::testing::differences_test
