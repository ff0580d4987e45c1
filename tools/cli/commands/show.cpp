// tracecmp show (EFFECT | FILE)...
#include <ranges>

#include <fmt/ranges.h>

#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/support/text.hpp"
#include "tools/views/listing/listings.hpp"

namespace tracecmp::cli::show_command {
namespace {

using views::Ink;
using views::Terminal;

struct Request : jobs::ShowRequest {
    Terminal terminal = usual_terminal();
};

std::string sources(const jobs::Shown& shown, const Terminal& terminal) {
    std::vector<trace::Trace> runs;
    if (shown.csharp_runs) {
        tell_caveats(*shown.csharp_runs);
        runs = shown.csharp_runs->traces;
    }
    for (const trace::Trace& trace : runs | std::views::filter(&trace::Trace::failed))
        tell(fmt::format("{} did not run to its end: {}", trace.name, trace.cause));
    return terminal.paragraph(shown.title, Ink::strong) + terminal.paragraphs(shown.lessons) +
           views::source_listing(shown.sources, runs, terminal);
}

std::string layouts(const jobs::Shown& shown, const Terminal& terminal) {
    Words compilers;
    for (const trace::Trace& trace : shown.inspected) add_once(compilers, trace.built_with);
    return terminal.paragraph(shown.title + ": where the bytes go", Ink::strong) +
           terminal.paragraph(
               fmt::format("Each letter is a byte, and a full row is eight. Built with {}.",
                           fmt::join(compilers, "; and with ")),
               Ink::faint) +
           views::byte_maps(shown.inspected, terminal);
}

Status run(Request& request, const CommandLine& line) {
    read_operands(line, request);
    const jobs::Shown shown = unwrap(jobs::show(request));
    const Terminal& terminal = request.terminal;
    Words parts;
    if (!shown.sources.empty()) parts.push_back(sources(shown, terminal));
    if (request.layouts) parts.push_back(layouts(shown, terminal));
    if (request.gcc_dumps) {
        parts.push_back(terminal.paragraph(shown.title + ": what GCC made of it", Ink::strong) +
                        views::gcc_listing(shown.gcc_dumps, terminal));
    }
    print(joined(parts, "\n"));
    return Status::ok;
}

Command describe(Request& request) {
    Flags running = run_flags(request);
    for (Flag& flag : running) {
        if (flag.names.starts_with("--max-")) flag.help.clear(); // The job refuses a budget.
    }
    return {
        .name = "show",
        .summary = "Show the sources side by side, or what each compiler made of them.",
        .operands = "(EFFECT | FILE)...",
        .offers = {Takes::effects, Takes::files},
        .flags =
            Flags{{"--layout", "", "Show the byte map of the state machine and of each frame.",
                   sets(request.layouts, true)},
                  {"--machines", "", "Show the state machine that each coroutine is lowered to.",
                   sets(request.machines, true)},
                  {"--gcc", "", "Show GCC's own ramp, actor and destroyer, tidied.",
                   sets(request.gcc_dumps, true)}} +
            terminal_flags(request.terminal) + running,
        .groups_flags = true,
        .examples = {"tracecmp show TimeWarp", "tracecmp show Combo --variants csharp,awaitable",
                     "tracecmp show TimeWarp --layout", "tracecmp show TimeWarp --machines",
                     "tracecmp show Fade --gcc --variants awaitable"},
        .player = {&request, jobs::Playing::sources}};
}

const Registration registration{30, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::show_command
