// tracecmp lower (EFFECT | FILE.cs...)
#include <algorithm>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/cli/watch.hpp"
#include "tools/lower/lower.hpp"
#include "tools/lower/lowering_json.hpp"
#include "tools/support/names.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/listing/listings.hpp"

namespace tracecmp::cli::lower_command {
namespace {

struct Request : jobs::LowerRequest, Output {
    /// The passes after which the method is shown.
    Words stages;
    bool watches = false;
};

Flags stage_flags(Words& stages) {
    const Words all{lower::stage_names.begin(), lower::stage_names.end()};
    const auto choose = [&stages, all](const Values& values) {
        for (const std::string& name : values.all) {
            if (!std::ranges::contains(all, name))
                throw Trouble{"there is no pass '{}': {}", name, suggestion(name, all)};
        }
        if (!stages.empty())
            throw Trouble{"--passes shows them all, and --pass one: give only one of the two"};
        stages = values.all;
    };
    // Flags are set in this order, whatever the order on the command line.
    return {{"--passes", "", "Show the method after each pass of the compiler.", sets(stages, all)},
            {"--pass", "NAME", fmt::format("Show it after one: {}.", fmt::join(all, ", ")), choose,
             Scope{}, all}};
}

Status lower_once(const Request& request) {
    const lower::LoweredFile file = unwrap(jobs::lower_iterators(request));
    print(request.is_json ? trace::json_text(lowered_to_json(file, request.stages)) + '\n'
                          : views::lowering_listing(file, request.stages, request.terminal));

    Status status = Status::ok;
    for (const lower::Lowering& lowering : file.iterators) {
        if (lowering.proof.disagrees()) return Status::diverged;
        if (!lowering.refusal.empty()) status = Status::trouble;
    }
    return status;
}

Status run(Request& request, const CommandLine& line) {
    const auto is_csharp = [](const auto& file) { return kind_of(file) == jobs::Kind::csharp; };
    const Words& words = line.operands;
    const bool is_effect = words.size() == 1 && kind_of(words[0]) == jobs::Kind::effect;
    if (!is_effect && (words.empty() || !std::ranges::all_of(words, is_csharp)))
        throw Trouble{"lower takes one effect, or a .cs file and any others that it needs"};
    read_operands(line, request);
    if (!request.watches) return lower_once(request);

    request.validate(); // What no save could mend ends the program now.
    return watch(request, {}, [&] { return lower_once(request); });
}

Command describe(Request& request) {
    return {
        .name = "lower",
        .summary = "Show the class that a C# iterator becomes, and why each local is a field or is "
                   "not. The class is checked against the one that Roslyn makes.",
        .operands = "(EFFECT | FILE.cs...)",
        .offers = {Takes::effects, Takes::files},
        .flags = stage_flags(request.stages) +
                 Flags{{"--coroutine", "NAME", "Lower only the iterator of that name.",
                        stores(request.coroutine)},
                       runtime_flag(request.csharp),
                       {"--csharp-debug", "", "Lower it as a debug build does.",
                        sets(request.csharp.optimize, csharp::Optimize::off)},
                       watch_flag(request.watches)} +
                 project_flags(request) + without(scenario_flags(request.scenario), {"--stop-at"}) +
                 output_flags(request),
        .examples = {"tracecmp lower Mine.cs", "tracecmp lower TimeWarp --passes",
                     "tracecmp lower Mine.cs --coroutine Fade --csharp-debug"}};
}

const Registration registration{25, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::lower_command
