// tracecmp report [EFFECT | FILE]... -o FILE.html
#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/support/files.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli::report_command {
namespace {

struct Request : jobs::RunRequest {
    std::optional<std::string> page;
};

bool is_page(const std::filesystem::path& path) {
    const std::string extension = path.extension();
    return same_name(extension, ".html") || same_name(extension, ".htm");
}

/// Only a page is ever replaced, so a slip such as `-o Fade.cs` costs no one a source file.
std::filesystem::path output_path(const std::optional<std::string>& typed) {
    if (!typed) throw Trouble{"name the file to write, as in: tracecmp report -o report.html"};
    std::filesystem::path path = *typed;
    if (!is_page(path))
        throw Trouble{"a report's name must end in .html, and '{}' does not", *typed};
    std::error_code ignored;
    if (const std::filesystem::path target = canonical(path, ignored);
        target.has_extension() && !is_page(target))
        throw Trouble{"{} is a link to {}, which is no page", *typed, target.string()};
    return path;
}

Status run(Request& request, const CommandLine& line) {
    const std::filesystem::path path = output_path(request.page);
    read_operands(line, request);
    std::vector<views::ReportedEffect> effects;
    Status worst = Status::ok;
    for (const jobs::Selection& selection : unwrap(jobs::select_each(request))) {
        const auto& comparison = effects.emplace_back(unwrap(jobs::report(selection))).comparison;
        tell_caveats(comparison);
        const Status status = status_of(comparison);
        if (status != Status::ok)
            tell(fmt::format("{}: {}", comparison.effect, views::verdict_sentence(comparison)));
        worst = std::max(worst, status);
    }

    write_file(path, views::html_report(effects));
    tell(fmt::format("wrote {} to {}", counted(std::ssize(effects), "effect"), path.string()));
    return worst;
}

Command describe(Request& request) {
    return {.name = "report",
            .summary = "Write one HTML file that plays the runs in a browser, with no toolchain "
                       "and no network. With no effect named, it holds them all.",
            .operands = "[EFFECT | FILE]...",
            .offers = {Takes::effects, Takes::files},
            .flags = Flags{{"-o,--output", "FILE.html", "The file to write. Required.",
                            stores(request.page)}} +
                     run_flags(request),
            .groups_flags = true,
            .examples = {"tracecmp report -o effects.html",
                         "tracecmp report TimeWarp Combo --csharp -o talk.html",
                         "tracecmp report Shield --stop-at 2 -o shield.html"}};
}

const Registration registration{50, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::report_command
