// report --pictures, and the folder that it writes into.
#include <algorithm>

#include "tests/support/folder.hpp"

namespace tracecmp::testing::pictures_command_test {
namespace {

struct Desk : Folder {
    [[nodiscard]] Words files_in(const std::string& name) const {
        Words names;
        for (const auto& entry : std::filesystem::directory_iterator{*this / name})
            names.push_back(entry.path().filename());
        std::ranges::sort(names);
        return names;
    }
};

} // namespace

TEST_CASE_METHOD(Desk, "Pictures are written with or without a page", "[pictures][elsewhere]") {
    const Ran alone = tracecmp({"report", "Shield", "--stop-at", "2", "--pictures", "talk/slides"});
    CHECK(alone.status == 1);
    CHECK_THAT(alone.err, ContainsSubstring("wrote 4 SVG files to talk/slides"));
    CHECK(files_in(".") == Words{"talk"});
    REQUIRE(files_in("talk/slides") ==
            Words{"Shield-bytes-awaitable-Shield.svg", "Shield-bytes-generator-Shield.svg",
                  "Shield-bytes-lowered-Shield.svg", "Shield-timeline.svg"});
    const std::string timeline = read_file(*this / "talk/slides/Shield-timeline.svg");
    CHECK_THAT(timeline, ContainsSubstring("in frame 2, generator first differs from lowered") &&
                             ContainsSubstring("[1] yield return null;") &&
                             ContainsSubstring("Built with GCC"));

    INFO("a second run replaces its own files, with the same bytes");
    CHECK(tracecmp({"report", "Shield", "--stop-at", "2", "--pictures", "talk/slides", "-o",
                    "page.html"})
              .status == 1);
    CHECK(files_in(".") == Words{"page.html", "talk"});
    CHECK(read_file(*this / "talk/slides/Shield-timeline.svg") == timeline);
}

TEST_CASE_METHOD(Desk, "No file but a picture of tracecmp's is replaced", "[pictures][elsewhere]") {
    write("Fade.cs", "a source");
    check_refused(tracecmp({"report", "Fade", "--pictures", "Fade.cs"}), "Fade.cs is a file");
    check_refused(tracecmp({"report", "Fade", "--pictures", "Fade.cs/in"}),
                  "cannot make the folder Fade.cs/in");

    write("own/Fade-timeline.svg", "<svg/>");
    create_directory(*this / "linked");
    create_symlink("../Fade.cs", *this / "linked/Fade-timeline.svg");
    for (const std::string folder : {"own", "linked"}) {
        check_refused(tracecmp({"report", "Fade", "--pictures", folder}),
                      folder + "/Fade-timeline.svg is in the way");
        CHECK(files_in(folder) == Words{"Fade-timeline.svg"});
    }
    CHECK(read_file(*this / "own/Fade-timeline.svg") == "<svg/>");
    CHECK(read_file(*this / "Fade.cs") == "a source");
}

TEST_CASE_METHOD(Desk, "Slides that are left over are named and kept", "[pictures][elsewhere]") {
    REQUIRE(tracecmp({"report", "Fade", "--pictures", "."}).status == 0);
    copy_file(*this / "Fade-timeline.svg", *this / "Fade-timeline-02.svg");
    CHECK_THAT(tracecmp({"report", "Fade", "--pictures", "."}).err,
               ContainsSubstring("left over from an earlier run: Fade-timeline-02.svg\n"));
    CHECK(exists(*this / "Fade-timeline-02.svg"));
}

TEST_CASE_METHOD(Desk, "A run with nothing to draw says so", "[pictures][elsewhere]") {
    write("plain.cpp", "int main() {}\n");
    const Ran ran = tracecmp({"report", "plain.cpp", "--pictures", "slides"});
    CHECK(ran.status == 0);
    CHECK_THAT(ran.err, ContainsSubstring("wrote no pictures"));
    CHECK(files_in(".") == Words{"plain.cpp"});
}

} // namespace tracecmp::testing::pictures_command_test
