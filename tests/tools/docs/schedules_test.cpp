// The schedules in the instructor's guide must add up, and agree with the course's tracks.
#include <regex>
#include <set>

#include "tests/support/program.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::testing::schedules_test {
namespace {

/// The first group of each match.
Words found_in(const std::string& text, const std::string& pattern) {
    const std::regex wanted{pattern};
    return {std::sregex_token_iterator{text.begin(), text.end(), wanted, 1}, {}};
}

void check_schedule(const std::string& heading, const workshop::Course& course, int hours) {
    INFO(heading);
    const std::string guide = read_file(source_dir() / "docs/workshop/README.md");
    const std::size_t section = guide.find("\n## " + heading + '\n');
    REQUIRE(section != std::string::npos);
    const std::size_t start = guide.find("\n| 0:00", section);
    const std::string table = guide.substr(start, guide.find("\n\n", start) - start);

    Words starts{"0:00"};
    int minutes = 0;
    for (const std::string& length : found_in(table, R"(:\d\d \| (\d+) \|)")) {
        minutes += std::stoi(length);
        starts.push_back(fmt::format("{}:{:02}", minutes / 60, minutes % 60));
    }
    CHECK(found_in(table, R"(\| (\d:\d\d) \|)") == starts);
    CHECK(minutes == 60 * hours);

    CHECK(found_in(table, R"(\]\((.*?)\))") ==
          mapped(course.lessons, &workshop::Lesson::file_name));
    const auto as_set = [](const Words& names) { return std::set(names.begin(), names.end()); };
    CHECK(as_set(found_in(table, R"(`(\w+)`)")) ==
          as_set(mapped(course.exercises, &workshop::Exercise::name)));
}

TEST_CASE("Each schedule adds up, and has just the lessons and exercises of its track", "[docs]") {
    check_schedule("A half day for C++", workshop::open_course({.track = "cpp"}), 4);
    check_schedule("A whole day", workshop::open_course(), 8);

    const workshop::Course unity = workshop::open_course({.track = "unity"});
    check_schedule("A half day for Unity", unity, 4);
    for (const workshop::Exercise& exercise : unity.exercises) CHECK(exercise.is_csharp());
}

} // namespace
} // namespace tracecmp::testing::schedules_test
