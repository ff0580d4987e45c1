// report --each
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::testing::each_test {
namespace {

struct Demos : Folder {
    [[nodiscard]] Ran report(Words words) const {
        words.insert(words.begin(), {"report", "-o", "page.html"});
        return tracecmp(words);
    }

    [[nodiscard]] nlohmann::json pages() const {
        const std::string html = read_file(*this / "page.html");
        const std::size_t start = html.find('{', html.find(R"(<script id="data")"));
        return nlohmann::json::parse(html.substr(start, html.find("</script>", start) - start))
            .at("effects");
    }

    [[nodiscard]] Words of_pages(const char* key) const {
        return mapped(pages(),
                      [&](const nlohmann::json& page) -> std::string { return page[key]; });
    }
};

} // namespace

TEST_CASE_METHOD(Demos,
                 "With --each, a program gets its own parts, and a broken file costs no other",
                 "[report][elsewhere]") {
    for (const std::string name : {"old", "new"}) {
        write(name + "/demo.cpp", "extern \"C\" int puts(const char*); const char* word();\n"
                                  "int main() { puts(word()); }");
        write(name + "/word.cpp", "const char* word() { return \"said by " + name + "\"; }");
    }
    write("broken.cpp", "int main() { oops; }");
    const Ran ran = report({"old/demo.cpp", "broken.cpp", "new/word.cpp", "Fade", "old/word.cpp",
                            "new/demo.cpp", "--each", "--dt", "0.25"});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("broken.cpp has no page: broken.cpp:1: ") &&
                            ContainsSubstring("wrote 3 pages") && !ContainsSubstring("word.cpp"));
    CHECK(of_pages("name") == Words{"old/demo.cpp", "Fade", "new/demo.cpp"});
    CHECK(of_pages("verdict") == Words{"TRACED", "EQUIVALENT", "TRACED"});
    CHECK(of_pages("scenario") == Words{"", "dt 0.25 s", ""});
    CHECK(pages()[0].dump().contains("said by old"));
    CHECK(pages()[2].dump().contains("said by new"));

    // What is said where --each was forgotten.
    check_refused(report({"Fade", "old/demo.cpp"}), "`tracecmp report --each` gives each a page");
    write("one.cpp", "int main() {}");
    const Ran compared = report({"old/demo.cpp", "old/word.cpp", "one.cpp"});
    CHECK_THAT(compared.err, ContainsSubstring("DIVERGED") && ContainsSubstring("add --each"));

    check_refused(report({"one.cpp", "--each", "--dt", "1"}), "--dt applies to an effect");
    check_refused(report({"one.cpp", "--each", "--press", "f@1"}), "--press applies to a .cs file");
}

TEST_CASE_METHOD(Demos, "With --each, a script gets the classes and the values that are its own",
                 "[report][elsewhere]") {
    needs_csharp();
    const std::string usings = "using System.Collections; using UnityEngine;\n";
    write("Door.cs", usings + R"(class Door : MonoBehaviour {
        public int speed = 1;
        IEnumerator Start() { yield return null; print(Words.Of(speed)); } })");
    write("Lamp.cs", usings + R"(class Lamp : MonoBehaviour {
        IEnumerator Start() { int speed = 3; yield return null; print("lamp " + speed); } })");
    write("Words.cs", R"(static class Words { public static string Of(int n) => "door " + n; })");
    const Ran ran = report({"Words.cs", "Door.cs", "Lamp.cs", "--each", "--set", "speed=7"});
    CHECK(ran.status == 0);
    CHECK(ran.err == "tracecmp: wrote 2 pages to page.html\n");
    CHECK(of_pages("name") == Words{"Door.cs", "Lamp.cs"});
    CHECK(pages()[0].dump().contains("door 7"));
    CHECK(pages()[1].dump().contains("lamp 3"));
}

} // namespace tracecmp::testing::each_test
