// The slides as a browser draws them, and the buttons that save them.
#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "tests/support/folder.hpp"
#include "tests/tools/views/html/page.hpp"

namespace tracecmp::testing::slides_in_browser_test {
namespace {

struct Slides : Page {
    std::filesystem::path written = folder.path() / "written";
    std::filesystem::path saved = folder.path() / "saved";

    void report_with_pictures(Words words, int status = 0) {
        words.insert(words.end(), {"--pictures", written});
        report(words, {}, status);
        save_downloads_in(saved);
    }

    void check_readable() {
        const Json found =
            evaluate(read_file(source_dir() / "tests/tools/views/pictures/slide_faults.js"));
        CHECK(found.at("faults").dump() == "[]");
        CHECK(found.at("slides") ==
              std::ranges::distance(std::filesystem::directory_iterator{written}));
    }

    /// Chromium gives a download its name once it is whole.
    void check_saved(const std::string& name) {
        CAPTURE(name);
        for (int tries = 0; tries < 1500 && !is_whole(name); ++tries) {
            evaluate("0");
            std::this_thread::sleep_for(std::chrono::milliseconds{20});
        }
        REQUIRE(exists(saved / name));
        const bool is_same = read_file(saved / name) == read_file(written / name);
        CHECK(is_same);
    }

    [[nodiscard]] bool is_whole(const std::string& name) const {
        std::error_code error;
        return file_size(saved / name, error) > 0 && !error;
    }

    void tab_to(const std::string& selector) {
        const std::string is_there = fmt::format("document.activeElement.matches('{}')", selector);
        for (int presses = 0; presses < 200 && evaluate(is_there) != true; ++presses) press("Tab");
        REQUIRE(evaluate(is_there) == true);
    }
};

} // namespace

TEST_CASE_METHOD(Slides, "The slides can be read, and the buttons save them",
                 "[pictures][browser][elsewhere]") {
    SECTION("of the whole catalog") {
        report_with_pictures({});
        check_readable();
        click("#timeline-picture button");
        check_saved(text("#title") + "-timeline.svg");
        CHECK(text("#frame") == "1");
    }

    SECTION("of a handout, whose players are in frames") {
        write_file(folder.path() / "course.yaml", "version: 1\ntitle: Fading\n");
        write_file(folder.path() / "01.md", "# Fade\n\n```console\n$ tracecmp Fade\n```\n");
        report_with_pictures({"--course", folder.path()});
        const std::string button = "document.querySelector('.player iframe')?.contentDocument"
                                   "?.querySelector('#timeline-picture button')";
        REQUIRE(eventually("Boolean(" + button + ')'));
        evaluate(button + ".click()");
        check_saved("Fade-timeline.svg");
    }

    SECTION("of a long run") {
        report_with_pictures({"Heartbeat", "--frames", "10000"});
        check_readable();
    }

    SECTION("of a crowded program with odd text, which crashes") {
        report_with_pictures({sample("programs/crowded.cpp")}, 2);
        check_readable();
        CHECK_THAT(read_file(written / "crowded_cpp-timeline.svg"),
                   ContainsSubstring("crowded.cpp did not run to its end"));

        INFO("a picture with several slides offers them, and all of that works by keyboard");
        tab_to(".sequence .save-picture");
        press(" ");
        CHECK_THAT(text("#slides[open] h2"), ContainsSubstring("slides of the sequence diagram"));
        CHECK(eventually("[...document.images].every((it) => it.naturalWidth === 1920)"));
        tab_to(".slide:nth-of-type(2)");
        press(" ");
        check_saved("crowded_cpp-sequence-02.svg");
        click(".save-all");
        for (const std::string& name : texts(".slide")) check_saved(name);
        press("Escape");
        CHECK(evaluate("document.activeElement.ariaLabel") == "Save the sequence diagram as SVG");
    }

    SECTION("of a script with several iterators") {
        needs_csharp();
        report_with_pictures({source_dir() / "lowered/csharp/effects/Combo.cs"});
        check_readable();
        click(".machines button:nth-child(2)");
        tab_to(".states .save-picture");
        press(" ");
        check_saved("Combo_cs-states-" + text(".machines [aria-pressed=true]") + ".svg");
        click(".card .save-picture");
        check_saved("Combo_cs-bytes-" + text(".card h3 b") + ".svg");
    }
    check_quiet();
}

} // namespace tracecmp::testing::slides_in_browser_test
