// tracecmp lower (EFFECT | FILE.cs... | FILE.cpp...)
#include <algorithm>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/page_answer.hpp"
#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/cli/watch.hpp"
#include "tools/lower/cpp/lower.hpp"
#include "tools/lower/lower.hpp"
#include "tools/lower/lowering_json.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/files.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/own_files.hpp"
#include "tools/views/generated.hpp"
#include "tools/views/listing/listings.hpp"

namespace tracecmp::cli::lower_command {
namespace {

struct Request : jobs::LowerRequest, Output {
    /// The passes after which the method is shown.
    Words stages;
    /// Where the whole lowered program is written.
    std::optional<std::string> output;
    bool watches = false;
};

Flags stage_flags(Words& stages) {
    Words all{lower::stage_names.begin(), lower::stage_names.end()};
    for (const std::string_view name : lower::cpp::stage_names) add_once(all, name);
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
    return {
        {"--passes", "", "Show the method after each pass of the compiler.", sets(stages, all)},
        {"--pass", "NAME",
         fmt::format("Show it after one. For C#: {}. For C++: {}.",
                     fmt::join(lower::stage_names, ", "), fmt::join(lower::cpp::stage_names, ", ")),
         choose, Scope{}, all}};
}

void check_passes(const Request& request) {
    const bool has_cpp =
        request.has(jobs::Kind::cpp) || !std::ranges::all_of(request.variants, catalog::is_csharp);
    const bool has_csharp = !has_cpp || std::ranges::any_of(request.variants, catalog::is_csharp);
    const auto is_known = [&](const std::string& name) {
        return (has_cpp && std::ranges::contains(lower::cpp::stage_names, name)) ||
               (has_csharp && std::ranges::contains(lower::stage_names, name));
    };
    // --passes names those of both languages.
    const auto unknown = std::ranges::find_if_not(request.stages, is_known);
    if (unknown == request.stages.end() || request.stages.size() > lower::stage_names.size())
        return;
    throw Trouble{"{} has no pass '{}': its passes are {}", has_cpp ? "C++" : "C#", *unknown,
                  has_cpp ? fmt::to_string(fmt::join(lower::cpp::stage_names, ", "))
                          : fmt::to_string(fmt::join(lower::stage_names, ", "))};
}

void check_output(const Request& request) {
    const bool is_one_cpp_variant =
        request.variants.size() == 1 && !catalog::is_csharp(request.variants.front());
    if (!request.has(jobs::Kind::cpp) && !is_one_cpp_variant)
        throw Trouble{"-o writes one C++ program: name a .cpp file, or an effect with --variants "
                      "generator or awaitable"};
    const std::filesystem::path output =
        std::filesystem::weakly_canonical(std::filesystem::absolute(*request.output));
    if (is_directory(output) || !is_directory(output.parent_path()))
        throw Trouble{"-o needs the name of a file in a folder that exists, and not {}",
                      *request.output};
    for (const std::string& file : request.named(jobs::Kind::cpp)) {
        if (toolchain::own_files(source::read_source(file), request.builds.flags.for_file(file),
                                 file, source::Includes::all)
                .contains(output))
            throw Trouble{"-o would overwrite {}, which is a part of the program to be lowered",
                          *request.output};
    }
}

Status status_of(const std::vector<lower::LoweredFile>& files) {
    Status status = Status::ok;
    for (const lower::LoweredFile& file : files) {
        for (const lower::Lowering& lowering : file.lowerings) {
            if (lowering.disagrees()) return Status::diverged;
            if (!lowering.refusal.empty() && !(lowering.cpp && lowering.cpp->is_left_out))
                status = Status::trouble;
        }
    }
    return status;
}

/// By the player's own rule, so that the two agree.
bool is_checked(const lower::Lowering& lowering) {
    return views::proof_ink(lowering) == views::Ink::good;
}

bool has_code(const lower::LoweredFile& file) {
    return std::ranges::contains(file.lowerings, "", &lower::Lowering::refusal);
}

Conclusion conclusion_of(const std::vector<lower::LoweredFile>& files) {
    const Status status = status_of(files);
    if (status == Status::diverged) return Conclusion::lowering_disagrees;
    if (std::ranges::none_of(files, has_code)) return Conclusion::not_lowered;
    if (status == Status::trouble) return Conclusion::partly_lowered;
    const auto is_all_checked = [](const lower::LoweredFile& file) {
        return std::ranges::all_of(file.lowerings, is_checked);
    };
    return std::ranges::all_of(files, is_all_checked) ? Conclusion::lowered_and_checked
                                                      : Conclusion::lowered;
}

std::string listings(const std::vector<lower::LoweredFile>& files, const Request& request) {
    const auto listing = [&](const lower::LoweredFile& file) {
        return views::lowering_listing(file, request.stages, request.terminal);
    };
    return joined(mapped(files, listing), "\n");
}

/// Roslyn's, and then one for each function that was not lowered.
std::vector<Diagnostic> diagnostics_of(const lower::LoweredFile& file) {
    using enum Diagnostic::Severity;
    std::vector<Diagnostic> all = file.diagnostics;
    for (const lower::Lowering& it : file.lowerings) {
        if (it.refusal.empty()) continue;
        all.push_back({it.path, it.refused_line != 0 ? it.refused_line : it.first_line,
                       fmt::format("{} is not lowered: {}", it.method, it.refusal), 0,
                       it.cpp && it.cpp->is_left_out ? warning : error});
    }
    return all;
}

/// A player shows one machine at a time. So whatever has gone wrong with any is also printed.
Status lower_for_page(const Request& request, PageAnswer& answer) {
    const views::ReportedEffect page = unwrap(jobs::lower_to_play(request));
    const std::vector<lower::LoweredFile> files = mapped(page.generated, &views::Generated::file);
    const Status status = status_of(files);
    const bool plays = std::ranges::any_of(files, has_code) && answer.play(page);
    bool says_all = plays && page.has_run && request.stages.empty() && status == Status::ok;
    for (const lower::LoweredFile& file : files) {
        answer.note(diagnostics_of(file));
        says_all = says_all && file.fallback.empty();
    }
    if (!says_all) print(listings(files, request));
    answer.text_first = !request.stages.empty();
    conclude(conclusion_of(files));
    return status;
}

Status lower_once(const Request& request) {
    if (request.output) check_output(request);
    std::vector<lower::LoweredFile> files = unwrap(jobs::lower_operands(request));
    if (request.output) {
        write_file(*request.output, files.front().program);
        if (PageAnswer* answer = page_answer())
            answer->files[*request.output] = files.front().program;
        const Status whole = status_of(files);
        tell(fmt::format(
            "wrote {}{}{}", *request.output,
            whole == Status::diverged ? ", which does not behave as the original does" : "",
            whole == Status::trouble ? ", in which what was not lowered is still a coroutine"
                                     : ""));
    }
    jobs::keep_chosen_coroutine(files, request);
    print(request.is_json ? trace::json_text(lowered_to_json(files, request.stages)) + '\n'
                          : listings(files, request));
    conclude(conclusion_of(files));
    return status_of(files);
}

Status run(Request& request, const CommandLine& line) {
    conclude(Conclusion::not_lowered);
    read_operands(line, request);
    check_passes(request);
    request.validate_for_lowering(); // What no save could mend ends the program now.
    if (PageAnswer* answer = page_answer();
        answer != nullptr && !request.is_json && !request.output)
        return lower_for_page(request, *answer);
    if (!request.watches) return lower_once(request);
    return watch(request, request.builds.flags, [&] { return lower_once(request); });
}

Command describe(Request& request) {
    return {.name = "lower",
            .summary =
                "Show the state machine that a C# iterator, an async method or a C++ coroutine "
                "becomes, and why each local is kept or is not. The result is checked against "
                "the real compiler.",
            .operands = "(EFFECT | FILE.cs... | FILE.cpp...)",
            .offers = {Takes::effects, Takes::files},
            .flags =
                stage_flags(request.stages) +
                Flags{{"--coroutine", "NAME", "Show only the method or the coroutine of that name.",
                       stores(request.coroutine)},
                      {"-o,--output", "FILE.cpp",
                       "Write the whole C++ program to this file, with each coroutine lowered.",
                       stores(request.output)},
                      {"--variants", "A,B",
                       "Which variants of an effect to lower: csharp, async, generator or "
                       "awaitable. Default: "
                       "csharp.",
                       [&](const Values& it) { request.variants = it.items(); }, Scope{},
                       Words{"csharp", "async", "generator", "awaitable"}},
                      runtime_flag(request.csharp),
                      {"--csharp-debug", "", "Lower C# as a debug build does.",
                       sets(request.csharp.optimize, csharp::Optimize::off), scopes::csharp},
                      watch_flag(request.watches)} +
                compiler_flags(request.builds.flags) + project_flags(request) +
                without(scenario_flags(request.scenario), {"--stop-at"}) + output_flags(request),
            .examples = {"tracecmp lower Mine.cs", "tracecmp lower task.cpp -o plain.cpp",
                         "tracecmp lower TimeWarp --passes",
                         "tracecmp lower TimeWarp --variants generator,awaitable",
                         "tracecmp lower Mine.cs --coroutine Fade --csharp-debug"},
            .player = {&request, jobs::Playing::lowering}};
}

const Registration registration{25, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::lower_command
