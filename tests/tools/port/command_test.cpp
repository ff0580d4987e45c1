// `tracecmp port`, and what a user does with the files that it writes.
#include "tests/tools/port/porting.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::testing::port_command_test {
namespace {

constexpr std::string_view door = R"(// A door that slides open.
using System.Collections;
using UnityEngine;

public class Door : MonoBehaviour
{
    // In metres a second.
    public float speed = 20f;
    int opened; // How often.

    void Update()
    {
        if (Input.GetKeyDown(KeyCode.E)) StartCoroutine(Open(1f));
    }

    public IEnumerator Open(float width)
    {
        try
        {
            // A comment that ends in a backslash \
            while (transform.position.x < width)
            {
                transform.position += Vector3.right * speed * Time.deltaTime;
                yield return null;
            }
        }
        finally
        {
            Debug.Log($"open \"{++opened}\" ??/ %s");
        }
    }

    public bool IsOpen => opened > 0;
    void NeverCalled() => Physics.Raycast(Vector3.zero, Vector3.up);
}
)";

constexpr std::array variants{"lowered", "generator", "awaitable"};

std::string path_of(std::string_view variant) {
    return "out/door_" + std::string{variant} + ".cpp";
}

TEST_CASE("port writes three files that are proved, and can then be edited", "[port][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Door.cs", door);
    const Words command{"port", "Door.cs", "-o", "out",     "--press",
                        "e@2",  "--opt",   "0",  "--width", "300"};
    const Ran ran = folder.tracecmp(command);
    INFO(ran.err << ran.out);
    REQUIRE(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("\nEQUIVALENT") && ContainsSubstring("\nMIRRORED"));
    CHECK_THAT(ran.err, ContainsSubstring("nothing that is run uses them: IsOpen and NeverCalled"));

    // A field that all four agree on is shown once.
    CHECK_THAT(ran.out, ContainsSubstring("this.opened=1"));
    CHECK(ran.out.find("this.opened=1") == ran.out.rfind("this.opened=1"));

    // A stop runs a destructor, and no finally block. The command that it gives shows that again.
    CHECK_THAT(ran.out, ContainsSubstring("With --stop-at 3: the languages differ"));
    const std::string again = "tracecmp Door.cs out/door_lowered.cpp out/door_generator.cpp "
                              "out/door_awaitable.cpp --opt 0 --press e@2 --stop-at 3";
    REQUIRE_THAT(ran.out, ContainsSubstring(again));
    Setting shell = folder.setting();
    shell.environment["PROGRAM"] = program();
    const Ran stopped = run({"bash", "-c", R"(tracecmp() { "$PROGRAM" "$@"; }; )" + again}, shell);
    CHECK(stopped.status == 1);
    CHECK_THAT(stopped.out,
               ContainsSubstring("DIVERGED in frame 3") && ContainsSubstring("finally"));

    for (const char* variant : variants) {
        INFO(variant);
        CHECK_THAT(read_file(folder / path_of(variant)),
                   ContainsSubstring("// A door that slides open.\n") &&
                       ContainsSubstring("    // In metres a second.\n    float speed = 20.0f;\n"
                                         "    int opened = 0; // How often.\n"));
        const Ran strict =
            run({toolchain::require_kit().compiler, "-std=c++23", "-fsyntax-only", "-Wall",
                 "-Wextra", "-Wconversion", "-I", source_dir(), folder / path_of(variant)});
        CHECK(strict.err.empty());
    }

    // An edit is kept, and is what the next comparison sees.
    std::string edited = read_file(folder / path_of("awaitable"));
    edited.replace(edited.find("++opened"), 8, "1");
    folder.write(path_of("awaitable"), edited);
    std::filesystem::remove(folder / path_of("lowered"));
    const Ran refused = folder.tracecmp(command);
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, ContainsSubstring("is already there, so nothing was written"));
    CHECK(read_file(folder / path_of("awaitable")) == edited);
    CHECK_FALSE(exists(folder / path_of("lowered")));

    const Ran compared =
        folder.tracecmp({"Door.cs", path_of("awaitable"), "--press", "e@2", "--opt", "0"});
    CHECK(compared.status == 1);
    CHECK_THAT(compared.out,
               ContainsSubstring("DIVERGED in frame 5") && ContainsSubstring("opened"));

    // The script hands over no value that it merely starts with.
    std::string slower = read_file(folder / path_of("generator"));
    folder.write("slower.cpp", slower.replace(slower.find("20.0f"), 2, "10"));
    CHECK_THAT(folder.tracecmp({"Door.cs", "slower.cpp", "--press", "e@2", "--opt", "0"}).out,
               ContainsSubstring("DIVERGED"));

    // With no script beside it, the flags reach the port itself.
    const Ran alone =
        folder.tracecmp({path_of("generator"), "--call", "Open@2", "--set", "width=0.4", "--set",
                         "speed=30", "--opt", "0", "--format", "json"});
    CHECK(log_of(alone) == Words{R"(3: open "1" ??/ %s)"});
}

TEST_CASE("A stop is blamed only for what a finally block has done", "[port][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", script(R"(
        void Update() { if (Time.frameCount == 3) Debug.Log("third"); }
        IEnumerator Start() {
            try {
                yield return null;
                StopAllCoroutines(); Debug.Log("second");
                yield return null;
            } finally { Fail(); }
        }
        void Fail() { throw new Exception("cleanup"); })"));
    const Words flags{"--opt", "0", "--follow-update", "--frames", "4", "--width", "400"};
    const auto with_flags = [&](Words words) {
        words.insert(words.end(), flags.begin(), flags.end());
        return folder.tracecmp(words);
    };
    // The coroutine stops itself, and its guard then throws where no one can catch it.
    const Ran ported = with_flags({"port", "Script.cs", "-o", "out"});
    CHECK(ported.status == 1);
    CHECK_THAT(ported.out, ContainsSubstring("DIVERGED in frame 2") &&
                               ContainsSubstring("without calling Dispose") &&
                               !ContainsSubstring("Even with those blocks skipped"));

    const auto with_mistake_in = [&](std::string_view word) {
        std::string edited = read_file(folder / "out/script_awaitable.cpp");
        folder.write("edited.cpp", edited.replace(edited.find(word), word.size(), "wrong"));
        return with_flags({"Script.cs", "edited.cpp"}).out;
    };
    CHECK_THAT(with_mistake_in("second"), ContainsSubstring("DIVERGED in frame 2") &&
                                              !ContainsSubstring("without calling Dispose"));
    CHECK_THAT(with_mistake_in("third"),
               ContainsSubstring("without calling Dispose") &&
                   ContainsSubstring("blocks skipped, the two differ in log[0] in frame 3."));
}

TEST_CASE("What cannot be translated is refused with each of its lines", "[port][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs",
                 script(R"(Dictionary<string, int> scores = new Dictionary<string, int>();
        IEnumerator Start() {
            Debug.Log(scores.Count);
            yield return null;
            lock (this) Debug.Log(new[] { 1, 2 }.Sum());
            var (a, b) = (1, 2);
            Helper(); new Eager(); Debug.Log(roll);
        }
        void Helper() { if (Physics.Raycast(Vector3.zero, Vector3.up)) Debug.Log("hit"); }
        class Eager { public Eager() { Begin(); } protected virtual void Begin() { } }
        static float roll = UnityEngine.Random.value;)"));
    const Ran ran = folder.tracecmp({"port", "Script.cs", "-o", "out"});
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    for (const char* line :
         {"Script.cs:2: cannot translate the type Dictionary",
          "Script.cs:4: cannot translate Dictionary.Count",
          "Script.cs:6: cannot translate a `lock` statement",
          "Script.cs:6: cannot translate Enumerable.Sum", "Script.cs:7: cannot translate",
          "Script.cs:10: cannot translate Physics.Raycast",
          "Script.cs:11: cannot translate a constructor that passes `this` on, or calls a virtual",
          "Script.cs:12: cannot translate a static field whose initializer needs the scene"})
        CHECK_THAT(ran.err, ContainsSubstring(line));
    CHECK_FALSE(exists(folder / "out"));
}

TEST_CASE("port says what is wrong with its command line", "[port]") {
    const Folder folder;
    folder.write("Door.cs", door);
    check_refused(folder.tracecmp({"port", "Door.cs"}), "needs a folder to write to");
    check_refused(folder.tracecmp({"port", "Door.cs", "-o", "out", "--opt", "0,2"}), "one --opt");
    check_refused(folder.tracecmp({"port", "Fade", "-o", "out"}), "takes a .cs file");
    check_refused(folder.tracecmp({"port", "Door.cs", "-o", "Door.cs"}), "it is not a folder");
}

TEST_CASE("show and report take a script's variants, and write no C++", "[port][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Door.cs", door);
    const Words flags{"Door.cs", "--variants", "csharp,awaitable", "--press", "e@2", "--opt", "0"};
    const auto with_flags = [&](Words words) {
        words.insert(words.end(), flags.begin(), flags.end());
        return folder.tracecmp(words);
    };
    CHECK_THAT(with_flags({"show", "--width", "200"}).out,
               ContainsSubstring("yield return null") &&
                   ContainsSubstring("co_await next_frame()"));
    CHECK(with_flags({"report", "-o", "door.html"}).status == 0);
    CHECK_THAT(read_file(folder / "door.html"),
               ContainsSubstring("door_awaitable") && !ContainsSubstring("door.html/"));
    CHECK_FALSE(exists(folder / "door_awaitable.cpp"));
}

} // namespace
} // namespace tracecmp::testing::port_command_test
