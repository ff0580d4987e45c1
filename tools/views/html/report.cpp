#include "tools/views/html/report.hpp"

#include "tools/views/html/markup.hpp"

namespace tracecmp::views {

std::string html_report(const std::vector<ReportedEffect>& effects) {
    return filled_template("page/page.html", {{"data", safe_in_script(report_data(effects))}});
}

std::string player_without_data() {
    return filled_template("page/page.html", {{"data", std::string(1, '\0')}});
}

} // namespace tracecmp::views
