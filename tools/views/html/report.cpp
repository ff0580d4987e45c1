#include "tools/views/html/report.hpp"

#include <string_view>

#include "tools/support/embedded.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::views {
namespace {

std::string_view page_file(std::string_view name) {
    return embedded_file("tools/views/html/page/" + std::string{name});
}

/// Only a `<` can end a script element or open a comment in it. JSON has one only inside a string,
/// where its escape means the same.
std::string safe_in_script(std::string json) {
    replace_all(json, "<", "\\u003c");
    return json;
}

} // namespace

// In page.html, {{data}} stands for the data and {{NAME}} for a file beside it. What is put in is
// not searched again, so braces in a trace mean nothing.
std::string html_report(const std::vector<ReportedEffect>& effects) {
    std::string page;
    std::string_view rest = page_file("page.html");
    while (rest.contains("{{")) {
        const std::size_t open = rest.find("{{");
        const std::size_t close = rest.find("}}", open);
        const std::string_view name = rest.substr(open + 2, close - open - 2);
        page += rest.substr(0, open);
        page += name == "data" ? safe_in_script(report_data(effects)) : page_file(name);
        rest.remove_prefix(close + 2);
    }
    page += rest;
    return page;
}

} // namespace tracecmp::views
