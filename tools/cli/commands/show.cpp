// tracecmp show EFFECT
#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/cli/selection.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/cpp_compiler.hpp"
#include "tools/views/listing/byte_map.hpp"
#include "tools/views/listing/gcc_dump.hpp"
#include "tools/views/listing/gcc_listing.hpp"
#include "tools/views/listing/source_listing.hpp"

namespace tracecmp::cli::show_command {
namespace {

using trace::Identity;
using trace::Style;
using views::Ink;
using views::Terminal;

/// The catalog's effects that these are variants of.
std::set<const catalog::Effect*> effects_among(const std::vector<Identity>& variants) {
    std::set<const catalog::Effect*> found;
    for (const Identity& variant : variants) {
        if (const catalog::Effect* effect = catalog::effect_with_source(variant.source.path))
            found.insert(effect);
    }
    return found;
}

/// Runs the C# among the subjects, to learn which lines allocate. A source can be shown without
/// that.
std::vector<trace::Trace> csharp_runs(Selection selection) {
    std::erase_if(selection.subjects, [](const trace::Subject& it) {
        return it.style != Style::csharp ||
               std::holds_alternative<trace::Subject::Whole>(it.start) || it.source.text.empty();
    });
    if (selection.subjects.empty()) return {};
    try {
        trace::Comparison comparison =
            subjects::compare(selection.subjects, selection.scenario, subjects::Keep::totals_only);
        tell_caveats(comparison);
        for (const trace::Trace& trace : comparison.traces) {
            if (trace.failed())
                tell(fmt::format("{} did not run to its end: {}", trace.name, trace.cause));
        }
        return std::move(comparison.traces);
    } catch (const Trouble& trouble) {
        tell(fmt::format("the lines that allocate are not marked, because it cannot be run: {}",
                         trouble.what()));
        return {};
    }
}

std::string sources(const Selection& selection, const Invocation& invocation,
                    const Terminal& terminal) {
    std::vector<Identity> variants{selection.subjects.begin(), selection.subjects.end()};
    // Unless the panes were chosen, the original comes first. Only its text is needed, and no
    // runtime.
    if (!invocation.has("--variants")) {
        const auto ports = std::ranges::stable_partition(
            variants, [](const Identity& it) { return it.style == Style::csharp; });
        const std::set<const catalog::Effect*> effects = effects_among(variants);
        if (ports.size() == variants.size() && effects.size() == 1) {
            variants.insert(variants.begin(), catalog::identity(**effects.begin(), "csharp"));
        }
    }
    for (const views::Generated& generated : selection.generated())
        variants.insert(std::ranges::find(variants, generated.script, &Identity::name) + 1,
                        generated.pane());
    std::string text = terminal.paragraph(selection.title, Ink::strong);
    for (const std::string& lesson : selection.lessons) text += terminal.paragraph(lesson);
    return text + views::source_listing(variants, csharp_runs(selection), terminal);
}

/// A layout is read from a live coroutine, so this runs the effect.
std::string layouts(Selection selection, const Terminal& terminal) {
    selection.scenario.inspect = true;
    const trace::Comparison comparison = selection.compare(subjects::Keep::totals_only);
    for (const trace::Trace& trace : comparison.traces) {
        if (trace.failed()) throw Trouble{"{} did not run to its end: {}", trace.name, trace.cause};
        if (trace.layouts.empty())
            tell(fmt::format("{} has no machine or frame to show", trace.name));
    }
    const std::string maps = views::byte_maps(comparison.traces, terminal);
    if (maps.empty()) throw Trouble{"there is no layout to show"};
    std::vector<std::string> compilers;
    for (const trace::Trace& trace : comparison.traces) {
        if (!std::ranges::contains(compilers, trace.built_with))
            compilers.push_back(trace.built_with);
    }
    return terminal.paragraph(selection.title + ": where the bytes go", Ink::strong) +
           terminal.paragraph(
               fmt::format("Each letter is a byte, and a full row is eight. Built with {}.",
                           fmt::join(compilers, "; and with ")),
               Ink::faint) +
           maps;
}

/// The build has made those of the catalog. That of a user's file is made now.
std::optional<std::string> dump_of(const Identity& variant, const Selection& selection) {
    const auto found = selection.recipes.find(variant.name);
    const bool is_users = found != selection.recipes.end();
    std::optional<std::string> dump;
    if (is_users) {
        toolchain::Recipe recipe = found->second;
        recipe.compiler = toolchain::Compiler::gcc;
        dump = toolchain::coroutine_dump(variant.source, recipe);
    } else if (const auto built_in = views::gcc_dump_of(variant.source.path)) {
        dump = *built_in;
    }
    if (is_users ? !dump : gcc_dumps().empty()) {
        throw Trouble{"--gcc needs GCC 15 or later, which has -fdump-lang-coro; "
                      "TRACECMP_TOOLCHAIN=pinned makes ./tracecmp use one"};
    }
    return dump;
}

std::string lowerings(const Selection& selection, const Terminal& terminal) {
    std::vector<views::Dumped> dumped;
    std::set<std::string> paths;
    for (const Identity& variant : selection.subjects) {
        if (!paths.insert(variant.source.path).second) continue; // Another build of one file.
        const std::optional<std::string> dump = dump_of(variant, selection);
        if (dump && !views::tidy_gcc_dump(*dump).empty()) dumped.push_back({variant, *dump});
    }
    if (dumped.empty())
        throw Trouble{"--gcc needs a C++ coroutine: a file that has one, or --variants generator"};
    return terminal.paragraph(selection.title + ": what GCC made of it", Ink::strong) +
           views::gcc_listing(dumped, terminal);
}

Status run(const Invocation& invocation) {
    const Terminal terminal = terminal_from(invocation);
    if (budget_from(invocation).is_set())
        throw Trouble{"show gives no verdict, so it checks no budget: leave out the word show"};
    const Selection selection = select(invocation);
    std::string text;
    if (!invocation.has("--layout")) std::ranges::for_each(selection.project_notices, tell);
    if (invocation.has("--layout")) text = layouts(selection, terminal);
    if (invocation.has("--gcc"))
        text += (text.empty() ? "" : "\n") + lowerings(selection, terminal);
    print(text.empty() ? sources(selection, invocation, terminal) : text);
    return Status::ok;
}

Command describe() {
    return {.name = "show",
            .summary = "Show the sources side by side, or what each compiler made of them.",
            .operands = "(EFFECT | FILE)...",
            .flags =
                Flags{{"--layout", "", "Show the byte map of the state machine and of each frame."},
                      {"--gcc", "", "Show GCC's own ramp, actor and destroyer, tidied."}} +
                selection_flags() + terminal_flags(),
            .examples = {"tracecmp show TimeWarp",
                         "tracecmp show Combo --variants csharp,awaitable",
                         "tracecmp show TimeWarp --layout",
                         "tracecmp show Fade --gcc --variants awaitable"},
            .run = run};
}

const Registration registration{30, describe};

} // namespace
} // namespace tracecmp::cli::show_command
