#include "tools/views/html/markdown.hpp"

#include <fmt/format.h>

#include "tests/support/program.hpp"
#include "tools/support/base64.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::testing::markdown_test {

using views::markdown_to_html;

TEST_CASE("Raw HTML in Markdown is shown as text wherever it stands, apart from comments") {
    CHECK(markdown_to_html("A Task<int><!-- b -->\n\n<!-- c\n\nd -->\n") ==
          "<p>A Task&lt;int&gt;</p>\n");
    CHECK_THAT(markdown_to_html("<!-- a --> stays <!-- b -->"), ContainsSubstring("stays"));
    CHECK(markdown_to_html("<script>\nx()\n</script>\n") ==
          "<pre><code>&lt;script&gt;\nx()\n&lt;/script&gt;\n</code></pre>\n");
    const std::string html = markdown_to_html("# <u>\n\n| <u> |\n|--|\n| [~~<u>~~](http://a) |\n\n"
                                              "- [x] <u> a\n  > <u>\n\n```\"><u>\n<u>\n```\n");
    CHECK_THAT(html, ContainsSubstring("<th>&lt;u&gt;</th>") &&
                         ContainsSubstring("<del>&lt;u&gt;</del>") && !ContainsSubstring("<u>"));
}

TEST_CASE("A Markdown link leads to the web or where the page says, or else is text") {
    const views::MarkdownSetting setting{.link = [](const views::LocalAddress& address) {
        return fmt::format("#{}|{}|{}", address.path, address.anchor, address.line);
    }};
    CHECK(markdown_to_html("\n[*a*](b%20c.md#d 'e\"')", setting) ==
          "<p><a href=\"#b c.md|d|2\" title=\"e&quot;\"><em>a</em></a></p>\n");
    CHECK_THAT(markdown_to_html("[a](https://b/\"c)"),
               ContainsSubstring(R"(<a href="https://b/&quot;c" target="_blank")"));
    CHECK(markdown_to_html("[a](../b.md)") ==
          R"(<p><span class="elsewhere">a<span class="address"> (../b.md)</span></span></p>)"
          "\n");
    for (const char* link :
         {"[a](javascript:x)", "[a](JAVA&#115;cript:x)", "<javascript:x>", "[a](data:text/html,x)",
          "![a](data:image/png,x)", "[a](file:///x)", "[a]\n\n[a]: vbscript:x"}) {
        CAPTURE(link);
        CHECK_THAT(markdown_to_html(link, setting), !ContainsSubstring("<a") &&
                                                        !ContainsSubstring("<img") &&
                                                        ContainsSubstring("x"));
    }
    CHECK_THAT(markdown_to_html("![a](https://b/c.png)"),
               ContainsSubstring("<a href") && !ContainsSubstring("<img"));
}

TEST_CASE("Markdown headings get GitHub's anchors, and code blocks their lines") {
    const std::string text = "# 2. Edit `co_await`!\n\nÜber Größe\n---\n## A\n## A\n\n"
                             "1. b\n   ```CPP x\n   int a;\n   ```\n\nc\n\n    d\n";
    const views::MarkdownOutline outline = views::outline_of_markdown(text);
    CHECK(mapped(outline.headings, &views::Heading::anchor) ==
          Words{"2-edit-co_await", "über-größe", "a", "a-1"});
    CHECK(mapped(outline.code_blocks, &views::CodeBlock::line) == std::vector{10, 15});
    CHECK_THAT(markdown_to_html(text, {.id_prefix = "p/"}),
               ContainsSubstring("<h2 id=\"p/a-1\">\nA\n</h2>") &&
                   ContainsSubstring(R"(<code><span class="type">int</span> a;)"));
}

TEST_CASE("Base64 gives the examples of RFC 4648") {
    CHECK(mapped(Words{"", "f", "fo", "foo", "foobar", "\xff\xfe"}, base64) ==
          Words{"", "Zg==", "Zm8=", "Zm9v", "Zm9vYmFy", "//4="});
}

} // namespace tracecmp::testing::markdown_test
