#include "tools/serve/room/door.hpp"

#include "tests/support/program.hpp"
#include "tools/serve/room/job_answer.hpp"
#include "tools/serve/room/lessons.hpp"
#include "tools/serve/room/names.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::testing::door_test {
namespace {

Words words_of(std::string_view line) {
    return mapped(split_list(line, ' '), [](std::string_view word) { return std::string{word}; });
}

TEST_CASE("A path stays inside its folder, and may be any name that people give a file",
          "[serve]") {
    for (const char* path : {"a.cpp", "Größe.cs", "my file (2).CPP", "old/v1.2/Door.cs", "a.h"})
        CHECK(serve::is_valid_path(path));
    for (const char* path : {"",
                             "/etc/a.h",
                             "../a.cpp",
                             "x/../a.cpp",
                             "x//a.cpp",
                             "a.cpp/",
                             ".a.cpp",
                             "-o.cpp",
                             "@flags.cpp",
                             "x\\a.cpp",
                             "c:a.cpp",
                             "a\n.cpp",
                             "\xff.cpp",
                             "a",
                             "a.so",
                             "a.cpp/b.cpp",
                             "a.cpp ",
                             "a/b/c/d/e/f.cpp",
                             "workshop.version",
                             "con.cpp",
                             "NUL/a.cs"}) {
        INFO(path);
        CHECK_FALSE(serve::is_valid_path(path));
    }
    CHECK_FALSE(serve::is_valid_path(std::string(200, 'a') + ".cpp"));
    CHECK_THROWS_WITH(serve::check_file("a.cpp", {"a\0", 2}), ContainsSubstring("NUL"));
}

TEST_CASE("No spelling of a flag can name a place outside the job's folder", "[serve]") {
    for (const char* line :
         {"TimeWarp --seed -1 --set=name=../x", "port ./Door.cs -o ported/",
          "a.cpp -I . -Ilib -DN=/", "lower a.cpp --output=plain.cpp", "a.cs --vs old/a.cs"})
        CHECK_NOTHROW(serve::check_arguments(words_of(line)));
    for (const char* line :
         {"/etc/a.cpp", "a.cpp -I /etc", "a.cpp -I/etc", "a.cpp -I..", "port a.cs -o ../x",
          "port a.cs --output=/tmp", "port a.cs --output= x", "a.cs --vs /a.cs", "a.cpp -lm",
          "a.cpp --link=m", "a.cs --project=.", "-- /a.cpp", "a.cpp --seed --watch",
          "a.cpp -hI/etc", "a.cpp --seed", "a.cpp --wat", "doctor --install", "workshop init x"}) {
        INFO(line);
        CHECK_THROWS_AS(serve::check_arguments(words_of(line)), serve::Refusal);
    }
    CHECK_THROWS_WITH(serve::check_arguments({"a.cpp", "--frame", "2"}),
                      ContainsSubstring("did you mean --frames?"));
    CHECK_THROWS_WITH(serve::check_arguments(Words(65, "a")), ContainsSubstring("at most 64"));
}

TEST_CASE("Any printable name is taken as it is, and gives a plain name for a folder", "[serve]") {
    CHECK(serve::checked_name("  <b>Zoë</b> ") == "<b>Zoë</b>");
    CHECK(serve::folder_name_for("Zoë O'Neil") == "zoe-o-neil");
    CHECK(serve::folder_name_for("../../.class") == "class");
    CHECK(serve::folder_name_for("李明") == "attendee");
    CHECK(serve::folded_name("ZOE") == serve::folded_name("Zoë"));
    for (const char* name : {"", "  ", "\u200b", "a\x1b[2J", "a\nb", "\xff"})
        CHECK_THROWS_AS(serve::checked_name(name), serve::Refusal);
    CHECK_THROWS_WITH(serve::checked_name(std::string(41, 'a')), ContainsSubstring("at most 40"));
}

TEST_CASE("Of what a job prints, only a well-formed answer reaches a page", "[serve]") {
    serve::Json honest = serve::Json::parse(R"({"text": "", "notices": [], "errors": [],
        "conclusion": "solved", "text_first": true,
        "player": null, "files": {"ported/a.cpp": "", "../../b.cpp": ""},
        "outcome": {"state": "solved"}})");
    const auto answer_to = [](int status, const std::string& out) {
        return serve::read_job_answer({status, out, ""});
    };
    CHECK(answer_to(0, honest.dump()).is_solved == true);
    CHECK(answer_to(0, honest.dump()).files.size() == 1);
    CHECK(answer_to(1, honest.dump()).is_solved == false);

    for (const std::string& out : {std::string{"[]"}, honest.dump() + honest.dump(),
                                   std::string(100'000, '[') + std::string(100'000, ']')}) {
        CHECK_FALSE(answer_to(0, out).is_solved.has_value());
        CHECK(answer_to(0, out).status == 2);
    }
    const serve::JobAnswer capped =
        serve::read_job_answer({2, honest.dump(), "noise\ntook too long\n", process::Cap::time});
    CHECK_FALSE(capped.is_solved.has_value());
    CHECK(capped.notices == Words{"took too long"});

    for (int number = 0; number < 40; ++number) honest["files"][fmt::format("{}.cpp", number)] = "";
    CHECK(answer_to(0, honest.dump()).files.empty());

    CHECK(json_of(answer_to(0, honest.dump())).at("conclusion") == "solved");
    honest["conclusion"] = "splendid";
    CHECK(answer_to(0, honest.dump()).conclusion == jobs::Conclusion::failed);

    honest["outcome"]["error"] = "\x1b" + std::string(5000, 'x');
    CHECK(answer_to(1, honest.dump()).error == "\\x1b" + std::string(299, 'x') + "...");
}

TEST_CASE("The page can run the shipped lessons' commands from the top of a folder", "[serve]") {
    const workshop::Course course = workshop::open_course();
    Words lines;
    for (const workshop::Lesson& lesson : course.lessons) {
        const std::string html = serve::lesson_html(lesson, course);
        CHECK_THAT(html, !ContainsSubstring("(../"));
        CHECK(html.contains(" (in the manual)") == lesson.markdown.contains("](../"));
        for (const serve::RunnableCommand& command : serve::runnable_commands(lesson, course)) {
            CHECK(html.contains(fmt::format(R"(<div data-block="{}">)", command.block)));
            lines.push_back(joined(command.args, " "));
        }
    }
    CHECK(std::ranges::contains(lines, "lower examples/Quiz.cs"));
    CHECK_THAT(joined(lines, "\n"), ContainsSubstring("\nexamples/async/coroutine/Beacon.cs ") &&
                                        !ContainsSubstring("workshop"));

    const workshop::Lesson own{"1.md",
                               "<script>x</script>\n"
                               "```sh\ncd /home/me/course/examples\ntracecmp step W*.cs\n```"};
    CHECK(serve::runnable_commands(own, course).at(0).args == Words{"examples/Window.cs"});
    CHECK_THAT(serve::lesson_html(own, course), !ContainsSubstring("<script"));
    CHECK(serve::lesson_html({"2.md", "[Notes](../notes.md)"}, course) ==
          "<p><span class=\"elsewhere\">Notes</span></p>\n");
}

} // namespace
} // namespace tracecmp::testing::door_test
