#include <algorithm>
#include <ranges>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <fmt/format.h>

#include "tests/support/program.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/source/suspension_points.hpp"
#include "tools/support/utf8.hpp"
#include "tools/views/listing/gcc_dump.hpp"
#include "tools/views/listing/listings.hpp"

namespace tracecmp::testing::show_test {

using trace::Style;

namespace {

Ran show(Words arguments, const Setting& setting = {}) {
    arguments.insert(arguments.begin(), "show");
    return tracecmp(arguments, setting);
}

Words split(std::string_view text, std::string_view separator = "\n") {
    Words parts;
    for (const auto part : std::views::split(text, separator))
        parts.emplace_back(std::string_view{part});
    return parts;
}

Words lines_with(const std::string& text, std::string_view snippet) {
    Words lines = split(text);
    std::erase_if(lines, [&](const std::string& line) { return !line.contains(snippet); });
    return lines;
}

void check_fits(const std::string& text, std::size_t width) {
    const Words lines = split(text);
    const std::string& widest = *std::ranges::max_element(lines, {}, display_width);
    INFO(widest);
    CHECK(display_width(widest) <= width);
}

/// Wrapping moves spaces, and gives each line of a comment its slashes.
std::string ink_of(std::string text) {
    std::erase_if(text,
                  [](char letter) { return letter == ' ' || letter == '\n' || letter == '/'; });
    return text;
}

void needs_gcc_dumps() {
    if (!gcc_dumps().empty()) return;
    const Ran ran = show({"Fade", "--gcc"});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("GCC 15"));
    CHECK(__GNUC__ < 15);
    SKIP("this compiler has no -fdump-lang-coro");
}

} // namespace

TEST_CASE("show has the C# original and the three variants, and needs no .NET", "[show]") {
    const Ran ran =
        show({"TimeWarp", "--width", "200"},
             {.environment = {{"PATH", "/nowhere"}, {"TRACECMP_CACHE", "/dev/null/none"}}});
    CHECK(ran.status == 0);
    CHECK(ran.err.empty());
    for (const std::string point : {"[1] ", "[2] ", "[3] "}) {
        const Words rows = lines_with(ran.out, point);
        REQUIRE(rows.size() == 1);
        const Words panes = split(rows[0], "│");
        REQUIRE(panes.size() == 4);
        const Words code{"yield return", fmt::format("state = {};", point[1]), "co_yield",
                         "co_await"};
        for (std::size_t i = 0; i < panes.size(); ++i) {
            CHECK_THAT(panes[i], ContainsSubstring(point) && ContainsSubstring(code[i]));
        }
    }
}

TEST_CASE("The panes are stacked as the terminal narrows", "[show]") {
    const auto rules = [](const Words& arguments) {
        return lines_with(show(arguments).out, "───").size();
    };
    CHECK(rules({"Fade"}) == 4);
    CHECK(rules({"Fade", "--width", "120"}) == 2);
    CHECK(rules({"Fade", "--width", "200"}) == 1);
    CHECK(rules({"Fade", "--variants", "csharp,draw"}) == 2);
}

TEST_CASE("A case has the number of the point that it resumes, counted through the file",
          "[show]") {
    const std::string combo = show({"Combo", "--variants", "lowered"}).out;
    CHECK_THAT(lines_with(combo, "[2]>").at(0), ContainsSubstring("case 1:"));
    CHECK_THAT(lines_with(combo, "[5]>").at(0), ContainsSubstring("case 3:"));

    const trace::Source nested{
        .text = "switch (state) {\ncase 0: switch (x) { case 1: state = 1; }\ncase 1: ; }"};
    CHECK(source::find_suspension_points(nested, Style::lowered).at(0).case_line == 3);
}

TEST_CASE("A suspension point has one colour in every pane, and its neighbour another", "[show]") {
    const std::string text = show({"TimeWarp", "--color", "always"}).out;
    const auto colors_of = [&](const std::string& badge) {
        Words colors;
        for (const std::string& piece : split(text, "\x1b[")) {
            if (piece.ends_with(badge)) colors.push_back(piece.substr(0, piece.find('m')));
        }
        return colors;
    };
    const Words first = colors_of("[1]");
    CHECK(first == Words(5, first.at(0)));
    CHECK(colors_of("[2]").at(0) != first[0]);
    CHECK_FALSE(show({"TimeWarp"}).out.contains('\x1b'));
}

TEST_CASE("Every source is wrapped to the width, and nothing of it is lost", "[show]") {
    const catalog::Effect& effect =
        catalog::find_effect(GENERATE(from_range(catalog::effect_names())));
    const std::size_t width = GENERATE(40U, 80U);
    for (const std::string& variant : variant_names(effect)) {
        CAPTURE(effect.name, variant, width);
        const auto identity = catalog::identity(effect, variant);
        const std::string listing = views::source_listing({identity}, {}, {.width = width});
        check_fits(listing, width);

        const Words rows = split(listing.substr(listing.find("─\n")));
        const std::size_t margin = rows.at(1).find("//"); // Each file opens with a comment.
        std::string code;
        for (std::size_t i = 1; !rows.at(i).empty(); ++i)
            code += rows[i].substr(std::min(margin, rows[i].size()));
        CHECK(ink_of(code) == ink_of(identity.source.text));
    }
}

TEST_CASE("Control characters and wide letters in a source keep the panes in line", "[show]") {
    const std::string text = "co_await a; co_await b; // \x1b[2J " + std::string(90, 'x') +
                             "\n\"漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字\"";
    const trace::Identity odd{"a\x1b.cpp", Style::awaitable, {"dir/a\x1b.cpp", text}};
    const std::string listing = views::source_listing({odd, odd}, {}, {.width = 101});
    CHECK_FALSE(listing.contains('\x1b'));
    CHECK_THAT(listing, ContainsSubstring("[1]") && ContainsSubstring("[2]"));
    const Words rows = lines_with(listing, "│");
    CHECK(rows.size() > 4);
    for (const std::string& row : rows) CHECK(display_width(split(row, "│")[0]) == 50);
}

TEST_CASE("The flag --layout shows Roslyn's one i beside GCC's two", "[show]") {
    const Ran ran = show({"TimeWarp", "--layout", "--width", "200"});
    CHECK(ran.status == 0);
    Words columns(3);
    for (const std::string& row : lines_with(ran.out, "│")) {
        for (const auto& [column, cell] : std::views::zip(columns, split(row, "│")))
            column += cell + '\n';
    }
    CHECK(lines_with(columns[0], "LLLL").size() == 1);
    CHECK(lines_with(columns[1], "LLLL").size() == 2);
    CHECK(lines_with(columns[2], "LLLL").size() == 2);
    CHECK_THAT(ran.out, ContainsSubstring("declares i twice"));
    CHECK_THAT(show({"Fade", "--layout"}).out, !ContainsSubstring("declares"));
}

TEST_CASE("Every effect's byte maps fit the terminal", "[show]") {
    const std::string effect = GENERATE(from_range(catalog::effect_names()));
    const Ran ran = show({effect, "--layout", "--width", "120"});
    CHECK(ran.status == 0);
    CHECK(ran.err.empty());
    check_fits(ran.out, 120);
}

TEST_CASE("show says why it has nothing to show", "[show]") {
    const auto [arguments, cause] = GENERATE(table<Words, std::string>({
        {Words{}, "name an effect"},
        {{"Fdae"}, "Fade"},
        {{"TimeWarp", "--layout", "--variants", "functor"}, "no machine or frame"},
        {{"Fade", "--gcc", "--variants", "lowered"}, "--gcc needs"},
    }));
    const Ran ran = show(arguments);
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, ContainsSubstring(cause));
}

TEST_CASE(
    "The flag --gcc shows the ramp, the actor and the destroyer, and says that they are tidied",
    "[show]") {
    needs_gcc_dumps();
    const Ran ran = show({"TimeWarp", "--gcc", "--variants", "generator"});
    CHECK(ran.status == 0);
    check_fits(ran.out, 80);
    for (const char* part :
         {"tidied", "generator<Wait> time_warp(Behaviour& self) {",
          "void time_warp.actor(Frame* frame_ptr) {", "void time_warp.destroy(Frame* frame_ptr) {",
          "->_Coro_resume_fn = time_warp.actor;"}) {
        CHECK_THAT(ran.out, ContainsSubstring(part));
    }
    CHECK(lines_with(ran.out, "->_Coro_resume_fn = time_warp").size() == 1);
    CHECK_THAT(lines_with(ran.out, "[2] ").at(0), ContainsSubstring("_Coro_resume_index = 6;"));
    CHECK_THAT(lines_with(ran.out, "[2]>").at(0), ContainsSubstring("case 6: goto resume.6;"));
}

TEST_CASE("Tidying leaves no noise in any dump, and loses no suspension", "[show]") {
    needs_gcc_dumps();
    for (const auto& [path, dump] : gcc_dumps()) {
        CAPTURE(path);
        std::string text;
        for (const auto& part : views::tidy_gcc_dump(dump))
            text += part.frame + part.ramp + part.actor + part.destroyer;
        for (const char* noise : {"<<", "_EXPR", "Unknown tree", "value-expr", "DEBUG", "_ZN",
                                  "tracecmp::", "D.1", ".CO_YIELD", ".CO_ACTOR", "anon", "SAN_"}) {
            CHECK_THAT(text, !ContainsSubstring(noise));
        }
        CHECK(std::ranges::count(text, '{') == std::ranges::count(text, '}'));
        CHECK(std::ranges::count(text, '(') == std::ranges::count(text, ')'));
        const std::size_t suspensions = lines_with(std::string{dump}, ".CO_YIELD").size();
        CHECK(suspensions >= 3);
        CHECK(lines_with(text, "await_suspend").size() == suspensions);
        CHECK(lines_with(text, ": goto resume.").size() == suspensions);
    }
}

} // namespace tracecmp::testing::show_test
