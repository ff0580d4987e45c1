// The command and the file that it writes. What the page does is in report_page_test.cpp.
#include <algorithm>
#include <filesystem>

#include "tests/support/program.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/views/html/report.hpp"

namespace tracecmp::testing::report_command_test {
namespace {

struct Desk {
    process::ScratchFolder folder;
    std::filesystem::path page = folder.path() / "page.html";

    Ran report(Words words) const {
        words.insert(words.begin(), "report");
        return tracecmp(words, {.folder = folder.path()});
    }
    [[nodiscard]] Words files() const {
        Words names;
        for (const auto& entry : std::filesystem::directory_iterator{folder.path()})
            names.push_back(entry.path().filename());
        return names;
    }
};

} // namespace

TEST_CASE_METHOD(Desk, "The whole catalog fits in one file of under 3 MB", "[report]") {
    const Ran ran = report({"-o", "page.html"});
    REQUIRE(ran.status == 0);
    CHECK(ran.out.empty());
    CHECK(files() == Words{"page.html"});
    const std::string text = read_file(page);
    CHECK(text.size() < 3'000'000);
    for (const std::string& name : catalog::effect_names()) {
        CAPTURE(name);
        CHECK(text.contains(R"({"name":")" + name + R"(","lessons")"));
    }
}

TEST_CASE_METHOD(Desk, "The same command writes the same bytes", "[report]") {
    report({"-o", "page.html"});
    report({"-o", "again.html"});
    const bool same = read_file(page) == read_file(folder.path() / "again.html");
    CHECK(same);
}

TEST_CASE_METHOD(Desk, "Every style sheet and script of the page is in the file", "[report]") {
    report({"Fade", "-o", "page.html"});
    const std::string text = read_file(page);
    const std::string framed = views::player_in_frame();
    int parts = 0;
    for (const auto& [path, part] : embedded_files()) {
        if (!path.starts_with("tools/views/html/page/") || path.ends_with(".html")) continue;
        CAPTURE(path);
        const bool is_for_frame = has_word(" frame.css frame.js lane_tabs.js source_links.js ",
                                           std::filesystem::path{path}.filename().native());
        const bool is_in_report = text.contains(part);
        const bool is_in_frame = framed.contains(part);
        CHECK(is_in_report != is_for_frame);
        CHECK(is_in_frame);
        ++parts;
    }
    CHECK(parts > 0);
}

TEST_CASE_METHOD(Desk, "A divergence in any effect is named, and gives status 1", "[report]") {
    const Ran ran = report({"Shield", "Fade", "--stop-at", "2", "-o", "page.html"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, ContainsSubstring("Shield: DIVERGED in frame 2"));
    CHECK_THAT(ran.err, ContainsSubstring("wrote 2 effects to page.html"));
    CHECK(exists(page));
}

TEST_CASE_METHOD(Desk, "A report takes 10,000 frames and no more", "[report]") {
    const Ran refused = report({"Heartbeat", "--frames", "10001", "-o", "page.html"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, ContainsSubstring("report takes at most 10,000 frames, not 10,001"));
    CHECK(files().empty());
    CHECK(report({"Fade", "--frames", "10000", "-o", "page.html"}).status == 0);
}

TEST_CASE_METHOD(Desk, "Bad input gets one line, and leaves the old report as it was", "[report]") {
    write_file(page, "the old report");
    const std::vector<std::pair<Words, std::string>> cases{
        {{"Fade"}, "name the file to write"},
        {{"Fade", "-o", "Fade.cs"}, "must end in .html"},
        {{"Fade", "Fdae", "-o", "page.html"}, "did you mean Fade?"},
        {{"Fade", "-o", "missing/page.html"}, "cannot write missing/page.html"},
    };
    for (const auto& [words, cause] : cases) {
        const Ran ran = report(words);
        CHECK(ran.status == 2);
        CHECK_THAT(ran.err, ContainsSubstring(cause));
        CHECK(std::ranges::count(ran.err, '\n') == 1);
        CHECK(files() == Words{"page.html"});
        CHECK(read_file(page) == "the old report");
    }
}

TEST_CASE_METHOD(Desk, "A report is written through a link, and keeps its file's mode",
                 "[report]") {
    using std::filesystem::perms;
    const std::filesystem::path link = folder.path() / "link.html";
    create_symlink(page.filename(), link);
    REQUIRE(report({"Fade", "-o", "link.html"}).status == 0);
    permissions(page, perms::owner_read | perms::owner_write);

    REQUIRE(report({"Gate", "-o", "link.html"}).status == 0);
    CHECK(is_symlink(link));
    CHECK(read_file(page).contains(R"("name":"Gate")"));
    CHECK(status(page).permissions() == (perms::owner_read | perms::owner_write));

    write_file(folder.path() / "Fade.cs", "a source");
    create_symlink("Fade.cs", folder.path() / "slip.html");
    CHECK(report({"Fade", "-o", "slip.html"}).status == 2);
    CHECK(read_file(folder.path() / "Fade.cs") == "a source");
}

TEST_CASE_METHOD(Desk, "A write that fails half way leaves the old report alone", "[report]") {
    write_file(page, "the old report");
    // A limit on the size of files stands in for a full disk.
    const Ran ran =
        run({"/bin/sh", "-c", R"(trap "" XFSZ; ulimit -f 16; exec "$0" report Fade -o page.html)",
             program()},
            {.folder = folder.path()});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("cannot write page.html"));
    CHECK(files() == Words{"page.html"});
    CHECK(read_file(page) == "the old report");
}

} // namespace tracecmp::testing::report_command_test
