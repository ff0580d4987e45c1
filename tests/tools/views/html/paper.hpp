#pragma once

#include "tests/support/program.hpp"
#include "tests/tools/views/html/browser.hpp"
#include "tools/support/files.hpp"

namespace tracecmp::testing {

/// Leaves the page laid out for paper, and with the functions of paper.js in `paper`.
inline void check_whole_on_paper(Browser& page) {
    page.evaluate(read_file(source_dir() / "tests/tools/views/html/paper.js") + "0");
    REQUIRE_FALSE(page.evaluate("paper.cutOff()").empty()); // On screen it is not whole.
    page.use_print_media();
    REQUIRE(page.eventually("paper.shown('.sheet').length > 0"));
    // A4 and Letter in pixels, less the margins.
    for (const int width : {703, 725}) {
        page.resize(width, 1000);
        CHECK(page.evaluate("paper.cutOff()").dump() == "[]");
    }
    CHECK(page.evaluate("paper.darkAreas()").dump() == "[]");
}

} // namespace tracecmp::testing
