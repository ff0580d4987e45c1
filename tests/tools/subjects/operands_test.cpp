#include <sstream>

#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>
#include <sys/stat.h>

#include "tests/support/folder.hpp"

namespace tracecmp::testing::operands_test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view one_frame = R"({"frames": [{"running": false}]})";

TEST_CASE("What cannot be a source or a trace is refused at once", "[files]") {
    const std::string extension = GENERATE(".cs", ".cpp", ".json");
    const Folder folder;
    const auto run = [&](const std::string& stem) {
        return folder.tracecmp({"Fade", stem + extension});
    };

    check_refused(run("absent"), "cannot read absent" + extension + ": No such file");
    create_directory(folder / ("folder" + extension));
    check_refused(run("folder"), "it is a directory");
    mkfifo((folder / ("pipe" + extension)).c_str(), 0600);
    check_refused(run("pipe"), "it is not an ordinary file");
    folder.write("binary" + extension, read_file(program()).substr(0, 5000));
    check_refused(run("binary"), "it is a binary file");

    const std::size_t mebibytes = extension == ".json" ? 256 : 1;
    folder.write("huge" + extension, "");
    resize_file(folder / ("huge" + extension), (mebibytes << 20U) + 1);
    check_refused(run("huge"), "larger than " + std::to_string(mebibytes) + " MiB");
}

TEST_CASE("An operand of no known kind, or a flag with nothing to apply to, is refused",
          "[files]") {
    const Folder folder;
    folder.write("t.json", one_frame);
    folder.write("a.cs", "");
    create_directory(folder / "Assets");
    const auto [words, cause] = GENERATE(table<Words, std::string>({
        {{"notes.txt"}, "name a .cs, .cpp or .json file"},
        {{"Assets"}, "it is a directory"},
        {{"t.json", "./t.json"}, "named twice"},
        {{"t.json", "Fdae"}, "did you mean Fade?"},
        {{"t.json", "--set", "x=1"}, "t.json has no parameter 'x'"},
        {{"t.json", "--variants", "lowered"}, "--variants applies to an effect"},
        {{"Fade", "--sanitize"}, "--sanitize applies to a .cpp file"},
        {{"Fade", "--coroutine", "Run"}, "--coroutine applies to a .cs file"},
        {{"check", "--press", "f@1"}, "--press applies to a .cs file"},
        {{"Fade", "--watch"}, "--watch applies to files"},
        {{"absent.cpp", "--watch"}, "No such file"},
        {{"a.cs", "--press", "f"}, "--press takes KEY@FRAMES"},
        {{"a.cs", "--press", "f@0"}, "a frame of --press"},
        {{"Fade", "--ignore", "logs"}, "did you mean log?"},
        {{"Fade", "--tolerance", "-1"}, "--tolerance must be"},
    }));
    check_refused(folder.tracecmp(words), cause);
}

TEST_CASE("An effect's name means the effect, even beside a folder of that name", "[files]") {
    const Folder folder;
    create_directory(folder / "Fade");
    CHECK(folder.tracecmp({"Fade"}).status == 0);
}

TEST_CASE("The first operand is the baseline, and namesakes go by their paths", "[files]") {
    const Folder folder;
    create_directory(folder / "old");
    folder.write("t.json", one_frame);
    folder.write("old/t.json", one_frame);
    const auto json = folder.tracecmp({"old/t.json", "Fade", "t.json", "--format", "json"}).json();
    CHECK(json["variants"][0]["name"] == "old/t.json");
    CHECK(json["variants"][2]["name"] == "t.json");
    CHECK(json["divergences"].size() == 1);
    CHECK(json["divergence"]["variant"] == "lowered");
}

TEST_CASE("show, check and report take files as one comparison", "[files]") {
    const Folder folder;
    CHECK_THAT(folder.tracecmp({"show", "Fade", sample("fade_plain.cpp")}).out,
               ContainsSubstring("co_yield {};"));

    const Ran checked = folder.tracecmp({"check", "Fade", sample("fade_plain.cpp")});
    CHECK(checked.status == 0);
    CHECK_THAT(checked.out, ContainsSubstring("ok    Fade against fade_plain.cpp"));
    CHECK(folder.tracecmp({"check", "TimeWarp", sample("fade_plain.cpp")}).status == 1);

    CHECK(folder.tracecmp({"report", "Fade", sample("fade_plain.cpp"), "-o", "r.html"}).status ==
          0);
    CHECK_THAT(read_file(folder / "r.html"), ContainsSubstring("with no scheduler in sight"));
}

TEST_CASE("The starter files agree, also with other parameters", "[files][new][elsewhere]") {
    const Folder folder;
    const auto [name, script, stem] = GENERATE(table<std::string, std::string, std::string>(
        {{"slow-wobble", "SlowWobble", "slow_wobble"}, {"Float", "Float", "float"}}));
    REQUIRE(folder.tracecmp({"new", name}).status == 0);
    Words words{stem + "_lowered.cpp", stem + "_generator.cpp", stem + "_awaitable.cpp", "--format",
                "json"};
    CHECK(folder.tracecmp(words).status == 0);

    needs_csharp();
    words.insert(words.begin(), script + ".cs");
    CHECK(folder.tracecmp(words).status == 0);
    words.insert(words.end(), {"--set", "duration=1", "--set", "amplitude=3"});
    const Ran ran = folder.tracecmp(words);
    CHECK(ran.status == 0);
    CHECK(ran.err.empty());
    const auto variants = ran.json()["variants"];
    CHECK(variants[0]["frame_count"] > 60);
    CHECK(variants[0]["frames"][5]["steps"][0]["fields"] ==
          variants[1]["frames"][5]["steps"][0]["fields"]);
}

TEST_CASE("new writes nothing if any of its files is there", "[files][new]") {
    const Folder folder;
    folder.write("wobble_generator.cpp", "mine");
    check_refused(folder.tracecmp({"new", "Wobble"}), "wobble_generator.cpp is already there");
    CHECK(read_file(folder / "wobble_generator.cpp") == "mine");
    CHECK(std::ranges::distance(fs::directory_iterator{folder / ""}) == 1);

    fs::create_symlink("elsewhere", folder / "Link.cs");
    check_refused(folder.tracecmp({"new", "Link"}), "Link.cs is already there");
    CHECK_FALSE(exists(folder / "elsewhere"));
}

TEST_CASE("new refuses a name that a class cannot have", "[files][new]") {
    const Folder folder;
    for (const char* name : {"../Up", "9Lives", "a b", ""})
        check_refused(folder.tracecmp({"new", name}), "cannot name a class");
    check_refused(folder.tracecmp({"new", "Time"}), "try TimeEffect");
    check_refused(folder.tracecmp({"new"}), "tracecmp new Wobble");
    CHECK(is_empty(folder / ""));
}

TEST_CASE("new --clangd names folders that hold the headers", "[files][new]") {
    const Folder folder;
    REQUIRE(folder.tracecmp({"new", "--clangd"}).status == 0);
    std::istringstream flags{read_file(folder / "compile_flags.txt")};
    bool has_entry = false;
    bool has_generator = false;
    for (std::string flag; std::getline(flags, flag);) {
        has_entry |=
            flag.starts_with("-I") && fs::exists(flag.substr(2) + "/tools/entry/entry.hpp");
        has_generator |= flag.starts_with("-isystem") && fs::exists(flag.substr(8) + "/generator");
    }
    CHECK(has_entry);
    CHECK(has_generator);
}

TEST_CASE("The walk through a port goes as the manual says", "[files]") {
    needs_csharp();
    const Setting there{.folder = source_dir() / "docs/porting"};
    const auto against = [&](Words words) {
        words.insert(words.begin(), "CameraShake.cs");
        words.insert(words.end(),
                     {"--set", "duration=0.5", "--set", "magnitude=0.2", "--format", "json"});
        return tracecmp(words, there).json()["divergence"];
    };
    CHECK(against({"attempt.cpp"})["frame"] == 2);
    CHECK(against({"shake.cpp"})["field"] == "log[0]");
    CHECK(against({"shake.cpp", "--ignore", "log"}).is_null());
}

} // namespace
} // namespace tracecmp::testing::operands_test
