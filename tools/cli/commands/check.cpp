// tracecmp check
#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"
#include "tools/trace/gaps.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/vocabulary.hpp"
#include "tools/views/json_document.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli::check_command {
namespace {

using views::Ink;

/// The first few say what is wrong. The rest mostly repeat them, step after step.
constexpr std::size_t most_faults_shown = 3;
/// A longer title, as one with files has, gets a line of its own.
constexpr std::size_t title_width = 17;

struct Request : jobs::RunRequest, Output {};

struct Checked : jobs::Checked {
    [[nodiscard]] bool was_compared() const { return comparison.traces.size() > 1 || mirror; }
    [[nodiscard]] bool only_ran() const { return !was_compared() && status() == Status::ok; }
    [[nodiscard]] Status status() const {
        const bool faulty = mirror && !mirror->faults.empty();
        return std::max(status_of(comparison), faulty ? Status::diverged : Status::ok);
    }
};

std::string details(const Checked& checked) {
    const trace::Comparison& comparison = checked.comparison;
    if (status_of(comparison) != Status::ok || comparison.is_loosened() || !checked.was_compared())
        return views::verdict_sentence(comparison);
    const std::string frames =
        fmt::format("{:<11}", counted(comparison.frame_count(), comparison.frame_word()));
    if (!checked.mirror) {
        std::vector<std::string> counts;
        for (const trace::Trace& trace : comparison.traces) {
            if (trace.counts_allocations() && !trace.unrecorded.has(trace::Aspect::allocations))
                counts.push_back(grouped(trace.allocations().count));
        }
        if (counts.empty()) return counted(comparison.frame_count(), comparison.frame_word());
        return fmt::format("{} allocations {}", frames, fmt::join(counts, " / "));
    }
    const prove::MirrorReport& report = *checked.mirror;
    if (!report.faults.empty()) return "The lowered machine is no mirror of Roslyn's class.";
    return fmt::format(
        "{} mirrors {}, {}{}", frames, counted(report.steps, "step"), counted(report.calls, "call"),
        report.exempt_steps > 0 ? fmt::format("; {} threw *", report.exempt_steps) : "");
}

std::string as_text(const Checked& checked, const views::Terminal& terminal) {
    const bool ok = checked.status() == Status::ok;
    const std::string& title = checked.comparison.effect;
    const std::string_view success = checked.was_compared() ? "ok" : "ran";
    std::string lead = fmt::format("{:<6}", ok ? success : "FAIL");
    std::string text;
    if (title.size() < title_width) {
        lead += fmt::format("{:<{}}", printable(title), title_width);
        text = terminal.paragraph(details(checked), Ink::plain, lead);
    } else {
        text = terminal.paragraph(title, Ink::plain, lead) +
               terminal.paragraph(details(checked), Ink::plain, "      ");
    }
    if (!checked.only_ran())
        text.replace(0, 4, terminal.paint(lead.substr(0, 4), ok ? Ink::good : Ink::bad));

    std::vector<std::string> notes;
    if (!checked.comparison.equivalent())
        notes.push_back(checked.comparison.divergences.front().explanation);
    if (checked.mirror) append(notes, checked.mirror->faults);
    std::erase(notes, "");
    notes.resize(std::min(notes.size(), most_faults_shown));
    for (const std::string& gap : views::gap_sentences(checked.comparison))
        notes.push_back("Not compared: " + gap);
    for (const std::string& unreached : views::unreached_sentences(checked.comparison))
        notes.push_back("Not reached: " + unreached);
    if (std::ranges::contains(checked.comparison.traces, trace::Outcome::threw,
                              &trace::Trace::outcome))
        notes.push_back(views::ending_sentences(checked.comparison).front());
    for (const views::BudgetVerdict& verdict : views::budget_verdicts(checked.comparison)) {
        if (verdict.standing == trace::Budget::Standing::within) continue;
        notes.push_back(verdict.sentence);
        append(notes, verdict.lines);
    }
    return text + terminal.paragraphs(notes, Ink::plain, "      ");
}

/// Which compiler and runtime the C# had, and where that is allowed to differ from the machines.
std::string csharp_notes(const std::vector<Checked>& all, const views::Terminal& terminal) {
    std::string text;
    for (const trace::Trace& trace : all.front().comparison.traces) {
        if (trace.style != trace::Style::csharp) continue;
        text += terminal.paragraph(trace.says(trace.built_with), Ink::faint);
    }
    text += terminal.paragraphs(views::fallback_sentences(all.front().comparison));
    std::set<std::string> declared;
    for (const Checked& checked : all) {
        if (checked.mirror)
            declared.insert(checked.mirror->declared.begin(), checked.mirror->declared.end());
    }
    if (!declared.empty())
        text += terminal.paragraph(
            "The machines mirror C# 9. This newer compiler differs, as declared:");
    return text + terminal.paragraphs({declared.begin(), declared.end()}, Ink::plain, "- ");
}

std::string footer(const std::vector<Checked>& all, const views::Terminal& terminal) {
    const auto only_ran = std::ranges::count_if(all, &Checked::only_ran);
    const auto passed = std::ranges::count(all, Status::ok, &Checked::status) - only_ran;
    std::vector<std::string> names;
    for (const Checked& checked : all) {
        for (const trace::Trace& trace : checked.comparison.traces) add_once(names, trace.name);
    }
    const bool is_strict = all.front().comparison.criteria.strict;
    std::vector<std::string> sentences;
    if (only_ran < std::ssize(all)) {
        sentences.push_back(fmt::format(
            "{} of {} agree in {}{}{}.", passed, counted(std::ssize(all) - only_ran, "effect"),
            fmt::join(names, " / "), is_strict ? ", and pass --strict" : "",
            all.front().comparison.budget.is_set() ? ", within the budget" : ""));
    }
    if (only_ran > 0)
        sentences.push_back(counted(only_ran, "effect") + " ran with nothing to compare against.");
    std::string text = joined(sentences, " ");
    if (all.front().mirror)
        text += " Calls are those of Dispose, Reset and MoveNext outside a run.";
    text = '\n' + terminal.paragraph(text);
    if (std::ranges::any_of(
            all, [](const Checked& one) { return one.mirror && one.mirror->exempt_steps > 0; })) {
        text += terminal.paragraph(
            "A throw allocates in C#, so that step's allocations are not compared.", Ink::plain,
            "* ");
    }
    return text + csharp_notes(all, terminal);
}

trace::Json as_json(const Checked& checked) {
    trace::Json json{{"effect", checked.comparison.effect},
                     {"ok", checked.status() == Status::ok},
                     {"frames", checked.comparison.frame_count()},
                     {"verdict", views::verdict_sentence(checked.comparison)},
                     {"outcome", word_for(checked.comparison.traces.front().outcome)},
                     {"not_compared", not_compared(checked.comparison)},
                     {"not_reached", views::not_reached_to_json(checked.comparison)},
                     {"over_budget", checked.comparison.names_with(trace::Budget::Standing::over)}};
    for (const trace::Trace& trace : checked.comparison.traces) {
        if (trace.style == trace::Style::csharp) json["csharp_built_with"] = trace.built_with;
    }
    if (const auto& report = checked.mirror) {
        json["mirror"] = {{"faults", report->faults},
                          {"steps", report->steps},
                          {"calls", report->calls},
                          {"exempt_steps", report->exempt_steps},
                          {"declared_differences", report->declared}};
    }
    return json;
}

Status run(Request& request, const CommandLine& line) {
    read_operands(line, request);
    std::vector<Checked> all;
    Status worst = Status::ok;
    for (const jobs::Selection& selection : unwrap(jobs::select_each(request))) {
        const Checked& checked = all.emplace_back(unwrap(jobs::check(selection)));
        worst = std::max(worst, checked.status());
        if (!request.is_json) print(as_text(checked, request.terminal));
        if (request.is_json) tell_caveats(checked.comparison);
        flush();
    }

    if (!request.is_json) {
        print(footer(all, request.terminal));
    } else {
        trace::Json json{{"schema", trace::json_schema}, {"ok", worst == Status::ok}};
        for (const Checked& checked : all) json["effects"].push_back(as_json(checked));
        print(trace::json_text(json) + '\n');
    }
    return worst;
}

Command describe(Request& request) {
    return {.name = "check",
            .summary = "Compare every effect, one line each. With --csharp, also hold each lowered "
                       "machine against Roslyn's class.",
            .operands = "[EFFECT | FILE]...",
            .offers = {Takes::effects, Takes::files},
            .flags = output_flags(request) + run_flags(request),
            .groups_flags = true,
            .examples = {"tracecmp check", "tracecmp check --csharp",
                         "tracecmp check Shield Combo --dt 0.4"},
            .player = {&request, jobs::Playing::pages}};
}

const Registration registration{20, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::check_command
