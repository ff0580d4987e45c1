// tracecmp report [EFFECT...] -o FILE.html
#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/frame_cap.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/selection.hpp"
#include "tools/support/files.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/html/report.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli::report_command {
namespace {

bool is_page(const std::filesystem::path& path) {
    const std::string extension = path.extension();
    return same_name(extension, ".html") || same_name(extension, ".htm");
}

/// Only a page is ever replaced, so a slip such as `-o Fade.cs` costs no one a source file.
std::filesystem::path output_path(const Invocation& invocation) {
    const std::optional<std::string> typed = invocation.value("--output");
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

/// The C# that the catalog's variants were ported from, unless some C# is on show already.
std::optional<trace::Source> unrun_original(const trace::Comparison& comparison) {
    if (std::ranges::contains(comparison.traces, trace::Style::csharp, &trace::Trace::style))
        return std::nullopt;
    for (const trace::Trace& trace : comparison.traces) {
        if (const catalog::Effect* effect = catalog::effect_with_source(trace.source.path))
            return catalog::identity(*effect, "csharp").source;
    }
    return std::nullopt;
}

Status run(const Invocation& invocation) {
    const std::filesystem::path path = output_path(invocation);
    std::vector<views::ReportedEffect> effects;
    Status worst = Status::ok;
    for (Selection& selection : select_each(invocation)) {
        refuse_long_runs(selection.scenario, "report");
        selection.scenario.inspect = true;
        trace::Comparison comparison = selection.compare();
        tell_caveats(comparison);
        const Status status = status_of(comparison);
        if (status != Status::ok)
            tell(fmt::format("{}: {}", comparison.effect, views::verdict_sentence(comparison)));
        worst = std::max(worst, status);
        std::optional<trace::Source> original = unrun_original(comparison);
        effects.push_back({std::move(comparison), std::move(original), selection.generated()});
    }

    write_file(path, views::html_report(effects));
    tell(fmt::format("wrote {} to {}", counted(std::ssize(effects), "effect"), path.string()));
    return worst;
}

Command describe() {
    return {.name = "report",
            .summary = "Write one HTML file that plays the runs in a browser, with no toolchain "
                       "and no network. With no effect named, it holds them all.",
            .operands = "[EFFECT...]",
            .flags = Flags{{"-o,--output", "FILE.html", "The file to write. Required."}} +
                     selection_flags(),
            .examples = {"tracecmp report -o effects.html",
                         "tracecmp report TimeWarp Combo --csharp -o talk.html",
                         "tracecmp report Shield --stop-at 2 -o shield.html"},
            .run = run};
}

const Registration registration{50, describe};

} // namespace
} // namespace tracecmp::cli::report_command
