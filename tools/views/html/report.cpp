#include "tools/views/html/report.hpp"

#include "tools/views/html/markup.hpp"

namespace tracecmp::views {
namespace {

std::string page_with(const std::string& data) {
    return filled_template(
        "page/page.html",
        {{"data", data}, {"start", filled_template("page/start_report.html", {})}});
}

} // namespace

std::string html_report(const std::vector<ReportedEffect>& effects, const Slides& slides) {
    return page_with(safe_in_script(report_data(effects, slides)));
}

std::string player_without_data() { return page_with(std::string(1, '\0')); }

std::string player_in_frame() {
    return filled_template("page/page.html",
                           {{"data", ""}, {"start", filled_template("page/start_frame.html", {})}});
}

} // namespace tracecmp::views
