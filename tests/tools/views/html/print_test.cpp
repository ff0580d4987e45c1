#include "tests/tools/views/html/page.hpp"
#include "tests/tools/views/html/paper.hpp"

namespace tracecmp::testing::print_test {

TEST_CASE_METHOD(Page, "Every page of a report is printed whole", "[report][browser]") {
    const std::string program = source_dir() / "docs/workshop/examples/nested_tasks.cpp";
    report({"Spiral", "Shield", program, "--each"}, "#effect=Shield&frame=2");
    press("t");

    // Each begins a page, and takes more than one. The player is then where the reader left it.
    CHECK(printed_pages(8.27, 11.69) >= 6);
    CHECK(place() == "Shield 2");
    CHECK(texts(".sheet").empty());

    check_whole_on_paper(*this);
    CHECK(evaluate("paper.shownTexts('#title')") == Json{"Spiral", "Shield", "nested_tasks.cpp"});
    CHECK(texts(".sheet #frame").at(1) == "2");
    CHECK(evaluate("paper.shown('.line').length") ==
          evaluate(R"(report.effects.flatMap((effect) => [
        effect.original, ...effect.variants.map(({source}) => source),
        ...effect.generated.flatMap(({machines}) => machines.map(({stages}) => stages.at(-1).source)),
    ]).reduce((lines, source) => lines + (source?.lines.length ?? 0), 0))"));
    CHECK(evaluate("paper.shownTexts('.story .what')") ==
          evaluate("report.effects[2].variants[0].story.map(({text}) => text)"));
    CHECK(evaluate("paper.shown('.story .head').length") > 0);
    CHECK(evaluate("paper.shownTexts('.log').some((log) => log.includes('shield down'))") == true);
    check_quiet();
}

} // namespace tracecmp::testing::print_test
