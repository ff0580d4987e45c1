// The player in a sandboxed frame. frame_visit.js plays the part of the server's page.
#include "tests/support/folder.hpp"
#include "tests/tools/views/html/page.hpp"
#include "tools/views/html/markup.hpp"
#include "tools/views/html/report.hpp"

namespace tracecmp::testing::frame_test {

TEST_CASE_METHOD(Page, "A framed player speaks with its parent, and trusts no data",
                 "[report][browser]") {
    needs_csharp();
    const Folder job;
    job.write("a/Door.cs", R"(using System.Collections;
using UnityEngine;
public class Door : MonoBehaviour {
    IEnumerator Start() {
        transform.position += Vector3.up;
        yield return Close();
    }
    IEnumerator Close() {
        transform.position += Vector3.down;
        yield break;
    }
}
)");
    const auto player_of = [&](const Words& words) {
        return job.tracecmp(words).json().at("player").get<std::string>();
    };
    const Json given{
        {"page", views::player_in_frame()},
        {"lowering", player_of({"--for-page", "lower", "a/Door.cs"})},
        {"port", player_of({"--for-page", "a/Door.cs", "--variants", "csharp,awaitable"})}};
    write_file(file,
               fmt::format("<!doctype html><meta "
                           "charset=utf-8><body><script>{}</script><script>visit({})</script>",
                           read_file(source_dir() / "tests/tools/views/html/frame_visit.js"),
                           views::safe_in_script(given.dump())));
    open(file);
    REQUIRE(eventually("window.seen !== undefined"));

    Words expected{"ready",
                   "dark",
                   "light",
                   "true",
                   "Door.cs | generated | checked",
                   "at a/Door.cs 6",
                   "point a/Door.cs 5",
                   "point  0",
                   "point a/Door.cs 6",
                   "<>4__this.transform.position += Vector3.down;",
                   "",
                   "leave",
                   "point a/Door.cs 6",
                   "<img src=x>",
                   "0 "};
    expected.resize(expected.size() + 5,
                    "The player cannot show this run, because its data is damaged.");
    CHECK(evaluate("seen").get<Words>() == expected);
}

} // namespace tracecmp::testing::frame_test
