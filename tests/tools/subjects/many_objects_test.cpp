// A frame passes on only the objects that changed, and nothing is lost by that.
#include "tests/support/script.hpp"

namespace tracecmp::testing::many_objects_test {
namespace {

using Json = nlohmann::ordered_json;

TEST_CASE("Objects that are made, moved, renamed and destroyed are in every frame's scene",
          "[scripts]") {
    const std::string text = script(R"(public float last = 1; IEnumerator Run() {
        GameObject a = new GameObject("Cube"), b = new GameObject("Cube"), c = new GameObject("Child");
        b.transform.position = Vector3.up; c.transform.SetParent(b.transform, false); yield return null;
        yield return null;
        b.transform.position = Vector3.right; yield return null;
        Destroy(a); yield return null;
        b.name = "Ball"; yield return null;
        c.transform.localScale *= last; yield return null;
        Destroy(b); })");
    const Ran whole = run_script(text);
    const Json frames = whole.json()["variants"][0]["frames"];
    const auto objects = [&](std::size_t frame) {
        return frames[frame - 1]["scene"].value("objects", Json{});
    };
    CHECK(objects(2) == objects(1));
    CHECK(objects(2)["Child"]["parent"] == "Cube#2");
    CHECK(objects(3)["Child"]["position"] == Json{1, 0, 0});
    CHECK(frames[3]["scene"]["made"] == Json{"Child", "Cube"});
    CHECK(objects(4)["Cube"]["position"] == Json{1, 0, 0});
    CHECK(objects(5)["Child"]["parent"] == "Ball");
    CHECK(objects(7).is_null());

    const Ran sparse = run_script(text, {"--sparse"});
    const Json changes = sparse.json()["variants"][0]["frames"];
    CHECK(changes[1]["scene"]["changed_objects"] == Json::object());
    CHECK(changes[3]["scene"]["changed_objects"].at("Cube#2").is_null());

    const Folder folder;
    folder.write("Script.cs", text);
    folder.write("whole.json", whole.out);
    folder.write("sparse.json", sparse.out);
    CHECK(folder.tracecmp({"whole.json", "sparse.json", "Script.cs", "--strict"}).status == 0);
    CHECK(folder.tracecmp({"sparse.json", "--format=json"}).json()["variants"][0]["frames"] ==
          frames);
    const Json divergence = folder
                                .tracecmp({"sparse.json", "Script.cs", "--set", "last=2",
                                           "--ignore=fields", "--format=json"})
                                .json()["divergence"];
    CHECK(divergence["frame"] == 6);
    CHECK(divergence["field"] == "scene.objects.Child.scale");
}

TEST_CASE("What is written of a run grows with what changes", "[scripts][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Script.cs", script("public GameObject p; IEnumerator Go() { for (;;) { "
                                     "Instantiate(p); yield return null; } }"));
    const auto sizes = [&](const std::string& frames) {
        REQUIRE(folder.tracecmp({"report", "Script.cs", "--frames", frames, "-o", "page.html"})
                    .status == 0);
        return std::array{
            folder.tracecmp({"Script.cs", "--frames", frames}).out.size(),
            folder.tracecmp({"Script.cs", "--frames", frames, "--format=json", "--sparse"})
                .out.size(),
            std::size_t{file_size(folder / "page.html")}};
    };
    for (const auto [few, many] : std::views::zip(sizes("200"), sizes("800")))
        CHECK(many < 5 * few);
}

} // namespace
} // namespace tracecmp::testing::many_objects_test
