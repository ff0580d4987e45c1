// A port means what its script means. Each script here runs on Mono, beside its three ports.
#include <catch2/matchers/catch_matchers_vector.hpp>

#include "tests/tools/port/porting.hpp"

namespace tracecmp::testing::meaning_test {
namespace {

using Catch::Matchers::Contains;

TEST_CASE("A port keeps C#'s order of evaluation, its arithmetic and its exceptions",
          "[port][elsewhere]") {
    const Words log = agreed_log(script(R"(
    struct Pair { public int a, b; public void Bump() { a++; }
        public static Pair operator +(in Pair x, Pair y) => new Pair { a = x.a + y.a }; }
    enum Mood { Calm, Angry = 5, Sad }
    int count; int[] slots = new int[4]; Pair pair; Mood mood; string unset; Transform nothing;
    float Speed { get; set; } = 2f;
    int Twice { get { return count * 2; } set { count = value / 2; } }
    const int Most = 3;
    static int Sum(int a, int b, int c = 100) => a + b * 10 + c;
    int Next() => ++count;
    bool Take(out int taken) => (taken = ++count) < 3;
    void Swap(ref int a, ref int b) { int kept = a; a = b; b = kept; }
    void Try(Action action) { try { action(); } catch (Exception e) { Debug.Log(e.Message); } }
    IEnumerator Start() {
        Debug.Log("order " + Sum(Next(), Next()) + " " + (count + Next()));
        count = 0; slots[Next()] = Next(); count += Next();
        Debug.Log($"places {slots[1]} {count}");
        int i = 0; slots[i++] = i++; i = i++ + ++i; Swap(ref i, ref slots[0]);
        Debug.Log($"steps {i} {slots[0]}");
        transform.position = new Vector3(Random.value, Random.value, Random.Range(0, 9) - Random.value);
        yield return null;

        int big = int.MaxValue; byte small = 250; long wide = big; uint plain = 1; int shift = 33;
        big++; small += 10; wide *= 4; plain -= 2;
        Debug.Log($"wrap {big} {small} {wide} {plain} {1 << shift} {-7 / Most} {-7 % Most} {7.5f % 2}");
        Debug.Log("casts " + (int)-2.7f + " " + (int)(Speed * 1.9f) + " " + (char)('a' + Most) + " " + 7 / 2f);
        Pair copy = pair; copy.Bump(); Vector3 at = transform.position; at.x += 1;
        Debug.Log($"copies {pair.a} {copy.a} {at.x - transform.position.x:F1}");
        Twice += 4; Speed *= 2; mood = mood == Mood.Calm ? Mood.Angry : Mood.Sad;
        Debug.Log($"defaults {unset == null} {unset + "x"} {Twice} {Speed} {mood} {(int)Mood.Sad}");
        yield return null;

        var list = new List<int> { 1, 2 }; int zero = 0; List<int> none = null;
        Try(() => Debug.Log(slots[count + 9]));
        Try(() => Debug.Log(list[2]));
        Try(() => Debug.Log(Most / zero));
        Try(() => Debug.Log(none.Count));
        Try(() => Debug.Log(unset.Length));
        Try(() => { foreach (int item in list) list.Add(item); });
        var kept = new List<Func<int>>(); count = 0;
        while (Take(out int each)) kept.Add(() => each);
        { again: int same = count++; kept.Add(() => same); if (count < 5) goto again; }
        Debug.Log($"kept {kept[0]()} {kept[1]()} {kept[2]()} {kept[3]()}");
        var pairs = new Pair[1]; pair += (pair = copy); pairs[0] += (pairs[0] = copy); copy += (copy = pair);
        Debug.Log($"in {pair.a} {pairs[0].a} {copy.a}");
        Debug.Log("last " + slots[-1 + zero]);
    })")
                                     .replace(0, 0, "using Random = UnityEngine.Random; "));
    CHECK_THAT(log,
               Contains(Words{"1: order 121 5", "1: places 2 5", "1: steps 1 6",
                              "2: wrap -2147483648 4 8589934588 4294967295 2 -2 -1 1.5",
                              "2: casts -2 3 d 3.5", "2: copies 0 1 1.0",
                              "2: defaults True x 14 4 Angry 6", "3: Attempted to divide by zero.",
                              "3: kept 1 2 4 4", "3: in 2 2 4"}));
    CHECK(log.size() == 16);
}

TEST_CASE("A port takes lambdas, strings, collections and plain classes with it",
          "[port][elsewhere]") {
    const Words log = agreed_log(
        script(R"(
    [Serializable] public class Wave { public string name = "wave"; public int size = 2; public float gap; }
    abstract class Shape {
        protected float side;
        public abstract float Area();
        public virtual string Name => "shape";
    }
    class Square : Shape {
        public Square(float side) { this.side = side; }
        public override float Area() => side * side;
        public override string Name => "square " + base.Name;
    }
    public Wave[] waves; public string line = "Hé!"; public event Action<int> Scored;
    Stack<int> unusedAndUntranslatable;
    static IEnumerable<int> Evens(int limit) { for (int n = 0; n < limit; n += 2) yield return n; }
    void Note(int points) => Debug.Log("scored " + points);
    IEnumerator Type(string text, Action done) {
        string shown = "";
        foreach (char letter in text) { shown += letter; yield return null; }
        Debug.Log(shown.ToUpper() + shown.Length);
        done?.Invoke();
    }
    IEnumerator Start() {
        var actions = new List<Action>(); int total = 0;
        for (int i = 0; i < 2; i++) { int own = i; actions.Add(() => total += own * 10 + i); }
        foreach (Action action in actions) action();
        int Local(int more) => total + more;
        Debug.Log("captured " + Local(1));
        Scored += Note; Scored += points => total = points; Scored?.Invoke(7); Scored -= Note; Scored(8);
        bool finished = false;
        StartCoroutine(Type(line, () => finished = true));
        yield return new WaitUntil(() => finished);
        foreach (Wave wave in waves) {
            switch (wave.name) { case "wave": Debug.Log("plain " + wave.size); break; default: Debug.Log(wave.name); break; }
            yield return new WaitForSeconds(wave.gap);
        }
        foreach (int even in Evens(3)) { total += even; yield return even; }
        Shape shape = new Square(1.5f);
        Debug.Log(string.Format("{0}: {1:0.0} {2,4:D3}|{3}", shape.Name, shape.Area(), total, Vector3.one / 3));
    })"),
        {"--set", "waves=2", "--set", "waves[1].name=boss", "--set", "waves[0].gap=0.03"});
    CHECK_THAT(log, Contains(Words{"1: captured 15", "1: scored 7", "4: HÉ!3"}));
    CHECK_THAT(log.back(), ContainsSubstring("square shape: 2.3  010|(0.33, 0.33, 0.33)"));
}

TEST_CASE("A port keeps C#'s meaning where the obvious C++ would not", "[port][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", script(R"(
    class State {
        public static int count; int id = ++count; int ticks; public Script owner;
        public int Leave() { owner.state = null; return ++ticks; }
    }
    class Listener { public void Hear() => Debug.Log("heard"); public void Join(Script it) { it.Rang += Hear; } }
    class Quitter : Listener { public void Quit(Script it) { it.Rang -= Hear; } }
    struct Unit { public int size; public static Unit One = new Unit { size = 1 }; }
    const string Greeting = Word + "!"; const string Word = "hi"; const int Steps = (int)(2.5f * 2);
    static int[] squares = Squares();
    static int[] Squares() => new[] { 0, 1, 4 };
    State state; event Action Rang;
    string Kept(string text) { try { return text; } finally { Debug.Log("still " + text); text = "lost"; } }
    void Named(string name) => Debug.Log(name + " of " + this.name);
    void Launch(int laps) { StartCoroutine(Laps()); IEnumerator Laps() { Named("lap " + laps); yield break; } }
    int Twice(int n) => 2 * n; float Twice(float n) => 2 * n;
    float Overloads() { int Twice2 = Twice(1); return Twice(0.25f) + Twice2; }
    void Update(int times) => Debug.Log("overload");
    void Update() { if (Time.frameCount == 2) Debug.Log("message"); }
    IEnumerator Start() {
        Update(1); Launch(3); Debug.Log(Overloads());
        state = new State { owner = this };
        Debug.Log($"left {state.Leave()} {State.count} {Greeting} {Steps} {squares[2]} {Unit.One.size}");
        var quitter = new Quitter(); quitter.Join(this); quitter.Quit(this);
        if (Rang == null) { // namespace is no keyword here
            Debug.Log(Kept("kept"));
            Named("part");
        }
        var body = GetComponent<Rigidbody2D>(); body.rotation = 80f; body.rotation += 10f;
        var waits = new List<WaitForSeconds> { new WaitForSeconds(0.02f) };
        yield return waits[0];
    })"));
    const Ran ran =
        folder.tracecmp({"Script.cs", "--variants", "csharp,lowered,generator,awaitable",
                         "--sanitize", "--format", "json"});
    INFO(ran.err);
    REQUIRE(ran.status == 0);
    CHECK(log_of(ran) == Words{"1: overload", "1: lap 3 of Script", "1: 2.5",
                               "1: left 1 1 hi! 5 4 1", "1: still kept", "1: kept",
                               "1: part of Script", "2: message"});
}

TEST_CASE("A port has queues, buttons and null-coalescing assignment", "[port][elsewhere]") {
    const Words log = agreed_log(script(R"(
    public UnityEngine.UI.Button next;
    Queue<string> lines = new Queue<string>(new[] { "one", "two" }); Queue<WaitForSeconds> pauses;
    string kept;
    string Kept { get { Debug.Log("get"); return kept; } set { kept = value; } }
    static int Checked() { try { return 7; } finally { tries++; } }
    static int tries, seven = Checked();
    void Show() => Debug.Log(lines.Dequeue() + " " + lines.Count + " " + lines.Dequeue());
    IEnumerator Start() {
        next.onClick.AddListener(Show); next.onClick.Invoke();
        try { lines.Peek(); } catch (InvalidOperationException e) { Debug.Log(e.Message); }
        for (int i = 0; i < 2; i++, pauses ??= new Queue<WaitForSeconds>()) lines.Enqueue("line " + i);
        Debug.Log((Kept ??= "first") + " " + (Kept ??= "second") + " " + seven + lines.Contains("line 1"));
        pauses.Enqueue(new WaitForSeconds(0.02f));
        yield return pauses.Peek();
        foreach (string line in lines) { Debug.Log(line); yield return null; lines.Dequeue(); }
    })"));
    CHECK_THAT(log, Contains(Words{"1: onClick.Invoke()", "1: one 1 two", "1: Queue empty.",
                                   "1: first first 7True", "3: line 0"}));
    CHECK(std::ranges::count(log, "1: get") == 2);
    CHECK_THAT(log.back(), ContainsSubstring("Collection was modified"));
}

TEST_CASE("A port has its script's callbacks, input, components and other objects",
          "[port][elsewhere]") {
    const Words log =
        agreed_log(script(R"(
    public Transform target; public GameObject prefab; public UnityEngine.UI.Text label;
    public AudioSource sound; public AnimationCurve curve; public UnityEngine.Events.UnityEvent hit;
    public KeyCode key = KeyCode.F; public float speed = 30; int fixedSteps; Coroutine blinking;
    readonly WaitForSeconds pause = new WaitForSeconds(0.02f);
    void Awake() { Invoke(nameof(Late), 0.05f); }
    void Late() => Debug.Log("late " + fixedSteps);
    void FixedUpdate() { fixedSteps++; }
    void LateUpdate() { if (target != null) label.text = $"{Vector3.Distance(transform.position, target.position):F2} m"; }
    void OnDisable() => Debug.Log("disabled");
    void Update() {
        if (Input.GetKeyDown(key)) StartCoroutine("Home");
        if (Input.GetButtonDown("Jump") && blinking != null) StopCoroutine(blinking);
    }
    public void Hurt(int damage) { blinking = StartCoroutine(Blink(damage)); }
    IEnumerator Blink(int times) {
        var sprite = GetComponent<SpriteRenderer>();
        while (times-- > 0) { sprite.color = Color.Lerp(Color.red, Color.clear, curve.Evaluate(times / 9f)); yield return pause; }
    }
    IEnumerator Home() {
        sound.pitch = 2; sound.Play(); GetComponent<Animator>().SetTrigger("Fly");
        while (Vector3.Distance(transform.position, target.position) > 0.01f) {
            transform.rotation = Quaternion.Slerp(transform.rotation, Quaternion.LookRotation(target.position - transform.position), 0.3f);
            transform.position = Vector3.MoveTowards(transform.position, target.position, speed * Time.deltaTime);
            yield return new WaitForFixedUpdate();
        }
        GameObject blast = Instantiate(prefab, target.position, Quaternion.identity);
        Destroy(blast, 0.02f); Destroy(target.gameObject); hit.Invoke();
        yield return new WaitForSecondsRealtime(0.05f);
        Debug.Log("gone " + (target == null) + " " + !blast);
        gameObject.SetActive(false);
        yield return null;
        Debug.Log("never");
    })"),
                   {"--press", "f@2", "--press", "space@7", "--call", "Hurt@3", "--set", "damage=9",
                    "--set", "target.position=3,1,2", "--set", "curve=ease"});
    const auto has = [&](std::string_view text) {
        return std::ranges::any_of(log,
                                   [&](const std::string& line) { return line.contains(text); });
    };
    CHECK(has("late 3"));
    CHECK(has("SetTrigger"));
    CHECK(has("gone True True"));
    CHECK(has("disabled"));
    CHECK_FALSE(has("never"));
}

} // namespace
} // namespace tracecmp::testing::meaning_test
