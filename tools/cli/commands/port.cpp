// tracecmp port FILE.cs... -o DIR
#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/ranges.h>

#include "tools/cli/builds.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/csharp_flags.hpp"
#include "tools/cli/file_operands.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/project_flags.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/cli/selection.hpp"
#include "tools/cli/starter/starter.hpp"
#include "tools/prove/port/port_proof.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"
#include "tools/trace/json.hpp"
#include "tools/views/json_document.hpp"
#include "tools/views/table.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli::port_command {
namespace {

namespace fs = std::filesystem;
using prove::Trial;
using views::Ink;
using Words = std::vector<std::string>;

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

std::vector<Finding> about_disagreements(const std::vector<Trial>& trials,
                                         const Invocation& invocation, const Words& files) {
    std::vector<Finding> findings;
    for (const Trial& trial : trials) {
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
                            {command_for(with_flags(invocation, trial.flags), files)}});
    }
    return findings;
}

/// Gives their paths.
Words write_ports(const Selection& selection, const fs::path& folder) {
    std::vector<starter::File> files;
    for (const trace::Subject& subject : selection.subjects | std::views::drop(1))
        files.push_back({subject.source.path, subject.source.text});
    fs::create_directories(folder);
    starter::create_all(files);
    return files | std::views::transform(&starter::File::name) | std::ranges::to<Words>();
}

void report(const std::vector<Finding>& findings, Format format, const views::Terminal& terminal) {
    for (const auto& [text, ink, commands] : findings) {
        if (format == Format::json) {
            tell(commands.empty() ? text : fmt::format("{} {}", text, fmt::join(commands, "; ")));
            continue;
        }
        print(terminal.paragraph(text, ink));
        for (const std::string& command : commands) print("  " + printable(command) + '\n');
    }
}

Status run(const Invocation& given) {
    const Format format = format_from(given);
    const views::Terminal terminal = terminal_from(given);
    const Words scripts = operands_of_kind(given, OperandKind::script);
    for (const std::string& operand : given.operands) {
        if (!std::ranges::contains(scripts, operand))
            throw Trouble{
                "port takes a .cs file, and '{}' is none; a folder to write to goes after -o",
                operand};
    }
    if (scripts.empty()) throw Trouble{"port takes a .cs file, and any others that it needs"};
    const fs::path folder = given.value("--output").value_or("");
    if (folder.empty()) throw Trouble{"port needs a folder to write to, as in -o ported"};
    if (exists(folder) && !is_directory(folder))
        throw Trouble{"cannot write to {}: it is not a folder", folder.string()};

    if (builds_from(given).size() > 1) throw Trouble{"port takes one --compiler and one --opt"};

    Invocation invocation = given;
    invocation.flags["--variants"] = {"csharp,lowered,generator,awaitable"};
    Selection selection = select(invocation);
    if (selection.subjects.size() != 4)
        throw Trouble{"port takes one script, but these files are two versions of one"};
    const Words files = write_ports(selection, folder);

    selection.scenario.inspect = format == Format::json && !given.has("--summary");
    selection.criteria.needs_every_statement = true;
    // --strict has its say at the end, when the further scenarios have reached what they can.
    const bool is_strict = std::exchange(selection.criteria.strict, false);
    trace::Comparison comparison = selection.compare();
    pass_over_unported_statements(comparison, *selection.rehearsal);
    const Trial first = prove::judged(comparison);
    std::vector<Trial> trials;
    std::vector<Finding> findings;
    Status status = status_of(comparison);
    if (status != Status::equivalent) {
        findings.push_back({"To run that again:", Ink::plain, {command_for(given, files)}});
    } else if (!first.machine_fault.empty()) {
        findings.push_back(about_machines(first));
        status = Status::diverged;
    } else {
        trials = further_trials(selection.subjects, comparison, *selection.rehearsal);
        findings = {about_machines(first),
                    about_agreement(trials, never_reached(comparison, trials).empty())};
        std::ranges::move(about_disagreements(trials, given, files), std::back_inserter(findings));
        if (std::ranges::contains(trials, Trial::Result::diverged, &Trial::result))
            status = Status::diverged;
    }
    // One scenario alone seldom reaches all that --strict asks for.
    Invocation watching = given;
    watching.flags.erase("--strict");
    findings.push_back(
        {fmt::format("Wrote {}. To compare one again each time that you save it:", listed(files)),
         Ink::plain,
         {command_for(watching, {files.back()}) + " --watch"}});

    if (given.has("--summary")) comparison = first.comparison;
    keep_only_never_reached(comparison, trials);
    comparison.criteria.strict = is_strict;
    if (status == Status::equivalent) {
        tell_if_not_strict_enough(comparison);
        status = status_of(comparison);
    }
    if (format == Format::json) {
        tell_caveats(comparison);
        views::write_json(comparison, print);
    } else {
        print(views::table(comparison, terminal));
    }
    report(findings, format, terminal);
    return status;
}

Command describe() {
    Flags for_files = file_flags() + build_flags();
    std::erase_if(for_files, [](const Flag& flag) {
        return flag.long_name() == "--vs" || flag.long_name() == "--protocol";
    });
    return {.name = "port",
            .summary = "Translate a Unity script into the three C++ variants, write them out, and "
                       "compare them with the script in several scenarios. Nothing is overwritten.",
            .operands = "FILE.cs... -o DIR",
            .flags = Flags{{"-o,--output", "DIR", "The folder to write the three files to."}} +
                     scenario_flags() + for_files + project_flags() + criteria_flags() +
                     Flags{{"--summary", "", "Show only the totals."}} + format_flags() +
                     terminal_flags(),
            .examples = {"tracecmp port CameraShake.cs -o shake --set duration=0.5",
                         "tracecmp port Door.cs -o door --call Open@3 --press e@10"},
            .run = run};
}

const Registration registration{27, describe};

} // namespace
} // namespace tracecmp::cli::port_command
