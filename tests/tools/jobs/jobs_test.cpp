// A job is used here as a front would use it: in this process, with a request made in code.
#include "tests/support/folder.hpp"
#include "tests/tools/project/unity_project.hpp"
#include "tools/jobs/jobs.hpp"

namespace tracecmp::testing::jobs_test {

using jobs::Kind;

TEST_CASE("A job gives its notices with its result, and one job leaves none to the next",
          "[jobs]") {
    jobs::CompareRequest request;
    request.operands = {{Kind::effect, "Heartbeat"}};
    request.criteria.strict = true;
    const auto endless = jobs::compare(request);
    CHECK(endless.value.has_value());
    REQUIRE(endless.notices.size() == 1);
    CHECK_THAT(endless.notices[0], ContainsSubstring("still running at the frame limit"));

    request.operands = {{Kind::effect, "Fade"}};
    const auto finished = jobs::compare(request);
    REQUIRE(finished.value.has_value());
    CHECK(finished.value->frame_count() == 11);
    CHECK(finished.notices.empty());
}

TEST_CASE("A job that fails keeps the notices that it had by then", "[jobs]") {
    const Folder folder;
    folder.write("fade.json", tracecmp({"Fade", "--format", "json"}).out);
    jobs::CompareRequest request;
    request.operands = {{Kind::trace, folder / "fade.json"}};
    request.scenario = {.seed = 2, .parameters = {{"speed", "1"}}};

    const auto result = jobs::compare(request);
    REQUIRE_FALSE(result.value.has_value());
    CHECK_THROWS_WITH(std::rethrow_exception(result.value.error()),
                      ContainsSubstring("has no parameter 'speed'"));
    REQUIRE(result.notices.size() == 1);
    CHECK_THAT(result.notices[0], ContainsSubstring("recorded with other settings"));
}

TEST_CASE("A job tells the files that it finds to its own request, and to no other", "[jobs]") {
    needs_csharp();
    const UnityProject project{"public int n; IEnumerator Start() { yield return n; }"};
    project.add_asset("Door.prefab", object_yaml(1, "Door", "n: 3"));
    const auto request_for = [&](std::set<std::filesystem::path>& found) {
        jobs::RunRequest request;
        request.operands = {{Kind::csharp, project / "Assets/Script.cs"}};
        request.note_input = [&](const std::filesystem::path& file) { found.insert(file); };
        return request;
    };
    std::set<std::filesystem::path> first;
    REQUIRE(jobs::select_each(request_for(first)).value.has_value());
    CHECK(first.contains(project / "Assets/Door.prefab"));

    std::set<std::filesystem::path> second;
    rename(project / "Assets/Door.prefab", project / "Assets/Gate.prefab");
    REQUIRE(jobs::select_each(request_for(second)).value.has_value());
    CHECK(second.contains(project / "Assets/Gate.prefab"));
    CHECK_FALSE(second.contains(project / "Assets/Door.prefab"));
    CHECK_FALSE(first.contains(project / "Assets/Gate.prefab"));
}

} // namespace tracecmp::testing::jobs_test
