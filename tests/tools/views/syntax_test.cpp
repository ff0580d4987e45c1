#include "tools/views/syntax.hpp"

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

#include "tools/source/suspension_points.hpp"

namespace tracecmp::testing::syntax_test {

using trace::Style;

namespace {

/// The text again, with each span that is not plain as kind{text}.
std::string marked(std::string_view text, Style style) {
    std::string all;
    for (const views::Line& line : views::highlight(text, style)) {
        for (const auto& [piece, look] : line.spans()) {
            const auto kind = std::get<views::Ink>(look.ink);
            all +=
                kind == views::Ink::plain ? piece : fmt::format("{}{{{}}}", name_of(kind), piece);
        }
        all += '\n';
    }
    return all;
}

} // namespace

TEST_CASE("Each language has its own keywords and its own way to suspend", "[syntax]") {
    CHECK(marked("yield return new Wait(1e-3f); yield break; co_await", Style::csharp) ==
          "suspension{yield return} keyword{new} type{Wait}(number{1e-3f}); keyword{yield} "
          "keyword{break}; co_await\n");
    CHECK(
        marked("co_await x.Run(1'000); operator co_await; yield", Style::awaitable) ==
        "suspension{co_await} x.Run(number{1'000}); keyword{operator} keyword{co_await}; yield\n");
}

TEST_CASE("Nothing inside a comment or a literal is code, even across lines", "[syntax]") {
    CHECK(marked("/* if\nco_yield */ \"a\\\" // b\" R\"x()\")x\" // int", Style::generator) ==
          "comment{/* if}\ncomment{co_yield */} string{\"a\\\" // b\"} string{R\"x()\")x\"} "
          "comment{// int}\n");
    CHECK(marked("@\"a\\\"\"\nif\" if", Style::csharp) ==
          "string{@\"a\\\"\"}\nstring{if\"} keyword{if}\n");
}

TEST_CASE("Suspension points are looked for only where syntax colour sees code", "[syntax]") {
    const auto lines = [](const std::string& text, Style style) {
        std::vector<int> found;
        for (const auto& point : source::find_suspension_points({"", text}, style))
            found.push_back(point.line);
        return found;
    };
    CHECK(lines("s = @\"\nyield return\n\\\";\nyield return 0;", Style::csharp) == std::vector{4});
    CHECK(lines("R\"(\nco_await\n)\";\nf(1'000); co_await x;", Style::awaitable) == std::vector{4});
}

TEST_CASE("A literal that is left open ends with its line", "[syntax]") {
    CHECK(marked("\"open\nint '\\", Style::lowered) == "string{\"open}\ntype{int} string{'\\}\n");
}

TEST_CASE("Tabs become spaces, and line endings and a byte order mark are dropped", "[syntax]") {
    CHECK(marked("\xEF\xBB\xBFx\ty\r\n\r\n\tz", Style::csharp) == "x   y\n\n    z\n");
    CHECK(views::highlight("", Style::csharp).empty());
}

} // namespace tracecmp::testing::syntax_test
