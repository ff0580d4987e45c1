// tracecmp port FILE.cs... -o DIR
#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "tools/cli/page_answer.hpp"
#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/support/files.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"
#include "tools/views/json_document.hpp"
#include "tools/views/table.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli::port_command {
namespace {

using prove::Trial;
using views::Ink;

struct Request : jobs::CompareRequest, Output {};

/// One sentence of the report that follows the table.
struct Finding {
    std::string text;
    Ink ink = Ink::plain;
    /// Command lines or flags, which must not be wrapped.
    Words commands;
};

Finding about_machines(const Trial& first) {
    if (!first.machine_fault.empty())
        return {"NOT A MIRROR of Roslyn's classes: " + first.machine_fault + '.', Ink::bad};
    if (first.machine_steps == 0)
        return {"No coroutine ran, so no state machine was held against Roslyn's class."};
    return {fmt::format("MIRRORED: the state machines have the same fields, states and values as "
                        "Roslyn's classes after {}.",
                        counted(first.machine_steps, "step")),
            Ink::good};
}

Finding about_agreement(const std::vector<Trial>& trials, bool has_reached_everything) {
    Finding finding{
        fmt::format(
            "{} of {} further scenarios agreed{}. They have other seeds, other frame rates, "
            "hitches and stops.",
            std::ranges::count(trials, Trial::Result::agreed, &Trial::result), trials.size(),
            has_reached_everything ? "" : ", but some code ran in none of them"),
        has_reached_everything ? Ink::good : Ink::cost};
    if (std::ranges::contains(trials, Trial::Result::diverged, &Trial::result))
        finding.ink = Ink::bad;
    for (const Trial& trial : trials | std::views::filter(&Trial::is_aimed))
        finding.commands.push_back(flags_text(trial.flags));
    if (!finding.commands.empty()) finding.text += " These flags were added to reach more code:";
    return finding;
}

/// The command that compares the script with these files, as `line` has run it.
std::string command_for(CommandLine line, const Words& files) {
    line.command.clear();
    append(line.operands, files);
    return line.without({"--output", "--format", "--color", "--width", "--summary"}).text();
}

std::vector<Finding> findings_of(const jobs::Ported& ported, const CommandLine& line) {
    if (ported.comparison.failed() || !ported.comparison.equivalent())
        return {{"To run that again:", Ink::plain, {command_for(line, ported.files)}}};
    std::vector findings{about_machines(ported.first)};
    if (ported.further.empty()) return findings;

    findings.push_back(
        about_agreement(ported.further, ported.comparison.traces.front().not_reached->empty()));
    for (const Trial& trial : ported.further) {
        if (trial.result == Trial::Result::agreed) continue;
        std::string what = "the script itself does not run to its end, so nothing was compared.";
        if (trial.result == Trial::Result::explained) {
            what = "the languages differ. " + trial.comparison.divergences.front().explanation;
        } else if (trial.result == Trial::Result::diverged) {
            const bool only_inside = trial.comparison.equivalent() && !trial.comparison.failed();
            what = only_inside ? about_machines(trial).text
                               : views::verdict_sentence(trial.comparison);
        }
        findings.push_back({fmt::format("With {}: {}", flags_text(trial.flags), what),
                            trial.result == Trial::Result::diverged ? Ink::bad : Ink::plain,
                            {command_for(line.with(trial.flags), ported.files)}});
    }
    return findings;
}

void report(const std::vector<Finding>& findings, const Output& output) {
    for (const auto& [text, ink, commands] : findings) {
        if (output.is_json) {
            tell(commands.empty() ? text : fmt::format("{} {}", text, fmt::join(commands, "; ")));
            continue;
        }
        print(output.terminal.paragraph(text, ink));
        for (const std::string& command : commands) print("  " + printable(command) + '\n');
    }
}

Conclusion conclusion_of_port(const jobs::Ported& ported) {
    if (!ported.is_faithful() && !ported.comparison.failed()) return Conclusion::diverged;
    const Conclusion conclusion = conclusion_of(ported.comparison);
    return conclusion == Conclusion::equivalent ? Conclusion::ported_and_checked : conclusion;
}

Status run(Request& request, const CommandLine& line) {
    conclude(Conclusion::not_ported);
    for (const std::string& operand : line.operands) {
        if (kind_of(operand) == jobs::Kind::csharp) continue;
        throw Trouble{"port takes a .cs file, and '{}' is none; a folder to write to goes after -o",
                      operand};
    }
    if (line.operands.empty()) throw Trouble{"port takes a .cs file, and any others that it needs"};
    if (request.port_folder.empty())
        throw Trouble{"port needs a folder to write to, as in -o ported"};
    read_operands(line, request);
    PageAnswer* answer = page_answer();
    const bool has_frames = request.keep == subjects::Keep::every_frame;
    request.inspect = (request.is_json || answer != nullptr) && has_frames;

    const jobs::Ported ported = unwrap(jobs::port_script(request));
    if (request.is_json) {
        tell_caveats(ported.comparison);
        views::write_json(ported.comparison, print);
    } else if (answer == nullptr || !has_frames ||
               !answer->play({.comparison = ported.comparison, .origins = ported.origins})) {
        print(views::table(ported.comparison, request.terminal));
    }
    std::vector<Finding> findings = findings_of(ported, line);
    if (answer != nullptr) {
        for (const std::string& file : ported.files) answer->files[file] = read_file(file);
        findings.push_back({fmt::format("Wrote {}.", listed(ported.files))});
    } else {
        // One scenario alone seldom reaches all that --strict asks for.
        findings.push_back(
            {fmt::format("Wrote {}. To compare one again each time that you save it:",
                         listed(ported.files)),
             Ink::plain,
             {command_for(line.without({"--strict"}), {ported.files.back()}) + " --watch"}});
    }
    report(findings, request);
    conclude(conclusion_of_port(ported));
    return ported.is_faithful() || ported.comparison.failed() ? status_of(ported.comparison)
                                                              : Status::diverged;
}

Command describe(Request& request) {
    const Flags running =
        without(run_flags(request),
                {"--variants", "--csharp", "--csharp-debug", "--runtime", "--vs", "--protocol",
                 "--pooled", "--max-allocations", "--max-bytes", "--library-coroutines", "-I", "-D",
                 "--std", "-l,--link", "-L", "--compile-commands"});
    return {.name = "port",
            .summary = "Translate a Unity script into the three C++ variants, write them out, and "
                       "compare them with the script in several scenarios. Nothing is overwritten.",
            .operands = "FILE.cs... -o DIR",
            .offers = {Takes::files},
            .flags = Flags{{"-o,--output", "DIR", "The folder to write the three files to.",
                            stores(request.port_folder)},
                           {"--summary", "", "Show only the totals.",
                            sets(request.keep, subjects::Keep::totals_only)}} +
                     running + output_flags(request),
            .examples = {"tracecmp port CameraShake.cs -o shake --set duration=0.5",
                         "tracecmp port Door.cs -o door --call Open@3 --press e@10"}};
}

const Registration registration{27, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::port_command
