#include "tools/source/reach.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "tools/source/lexer.hpp"
#include "tools/source/suspension_points.hpp"

namespace tracecmp::source {
namespace {

using trace::EventKind;

using Tokens = std::span<const Token>;

/// The functions that make a wait. A co_yield that names one goes to the scheduler.
constexpr auto wait_makers = std::to_array<std::string_view>(
    {"next_frame", "seconds", "realtime_seconds", "fixed_update", "end_of_frame", "until",
     "as_long_as", "wait_for", "start", "start_coroutine"});

bool mentions(Tokens tokens, std::string_view word) {
    return std::ranges::contains(tokens, word, &Token::text);
}

/// A compiler may give a suspension any line of its statement.
Tokens statement_around(Tokens tokens, std::size_t index) {
    std::size_t first = index;
    std::size_t last = index;
    while (first > 0 && !std::string_view{";{}"}.contains(tokens[first - 1].text)) --first;
    while (last + 1 < tokens.size() && tokens[last].text != ";") ++last;
    return tokens.subspan(first, last + 1 - first);
}

/// Whether the file has a generator of something other than waits.
bool has_generator_of_values(Tokens tokens) {
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        const bool is_generator = tokens[i].text == "generator" || tokens[i].text == "Sequence";
        if (is_generator && tokens[i + 1].text == "<" && tokens[i + 2].text != "Wait" &&
            tokens[i + 2].text != "generator" && tokens[i + 2].text != "tracecmp")
            return true;
    }
    return false;
}

/// Whether the file steps an enumerator itself, so that some machine may run without a scheduler.
bool walks_a_machine(Tokens tokens) {
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (tokens[i].text == "MoveNext" &&
            (tokens[i - 1].text.ends_with('>') || tokens[i - 1].text == "."))
            return true;
        // A port's foreach: `for (int n : Walk{numbers})`.
        if (tokens[i - 1].text == "Walk" && (tokens[i].text == "<" || tokens[i].text == "{"))
            return true;
    }
    return false;
}

std::vector<trace::Unreached> missing_states(const trace::Source& source, Tokens tokens,
                                             const std::set<int>& seen) {
    const std::vector<trace::SuspensionPoint> points =
        find_suspension_points(source, trace::Style::lowered);
    std::set<std::string> stepped;
    for (const trace::SuspensionPoint& point : points) {
        if (seen.contains(point.line)) stepped.insert(point.machine);
    }
    const bool may_run_unseen = walks_a_machine(tokens);
    std::vector<trace::Unreached> missing;
    for (const trace::SuspensionPoint& point : points) {
        if (!seen.contains(point.line) && (!may_run_unseen || stepped.contains(point.machine)))
            missing.push_back({source.path, point.line});
    }
    return missing;
}

/// `would_be_seen` says of a suspension point and its statement whether a run would show it.
std::vector<trace::Unreached> missing_points(const trace::Source& source, Tokens tokens,
                                             const std::set<int>& lines_seen, auto would_be_seen) {
    std::vector<trace::Unreached> missing;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind != Token::Kind::suspension) continue;
        const Tokens statement = statement_around(tokens, i);
        const auto seen = lines_seen.lower_bound(statement.front().line);
        if ((seen == lines_seen.end() || *seen > statement.back().line) &&
            would_be_seen(tokens[i], statement))
            missing.push_back({source.path, tokens[i].line});
    }
    return missing;
}

} // namespace

void SuspensionsInSteps::add(const trace::Step& step) {
    lines_.insert(step.line);
    has_one_without_a_line_ |= step.result == trace::StepResult::suspended && step.line == 0;
}

std::vector<trace::Unreached> SuspensionsInSteps::missing_from(const trace::Identity& run) const {
    if (has_one_without_a_line_) return {};
    const std::vector<Token> tokens = code_tokens(run.source.text, language_of(run.style));
    if (run.style == trace::Style::lowered) return missing_states(run.source, tokens, lines_);
    // The yields of a C# async iterator go to its reader, and not to the scheduler.
    if (mentions(tokens, "IAsyncEnumerable") || mentions(tokens, "IAsyncEnumerator")) return {};

    const bool yields_only_waits =
        run.style == trace::Style::generator && !has_generator_of_values(tokens);
    // Such an awaiter can suspend and resume a coroutine within one step.
    const bool resumes_by_itself = mentions(tokens, "await_suspend") && mentions(tokens, "resume");
    return missing_points(run.source, tokens, lines_, [&](const Token& point, Tokens statement) {
        // A C# IEnumerable is walked by its caller, so only a null surely goes to the scheduler.
        if (run.style == trace::Style::csharp)
            return !mentions(tokens, "IEnumerable") || mentions(statement, "null");
        const bool names_a_wait =
            std::ranges::any_of(wait_makers, [&](auto word) { return mentions(statement, word); });
        if (point.text != "co_yield") return names_a_wait || !resumes_by_itself;
        if (mentions(statement, "elements_of")) return false;
        return yields_only_waits || names_a_wait;
    });
}

void SuspensionsInEvents::add(const trace::Event& event) {
    if (event.kind == EventKind::initial_suspend || event.kind == EventKind::final_suspend)
        in_implied_await_.insert(event.id);
    if (in_implied_await_.contains(event.id)) {
        if (event.kind == EventKind::await_resume || event.kind == EventKind::free)
            in_implied_await_.erase(event.id);
        return;
    }
    const bool is_at_a_suspension =
        event.kind == EventKind::await_ready || event.kind == EventKind::await_suspend ||
        event.kind == EventKind::yield_value || event.kind == EventKind::await_transform ||
        event.kind == EventKind::is_completed || event.kind == EventKind::on_completed ||
        event.result == trace::CallResult::returned_true;
    if (is_at_a_suspension && event.file.empty()) lines_.insert(event.line);
}

std::vector<trace::Unreached> SuspensionsInEvents::missing_from(const trace::Identity& run) const {
    std::vector<trace::Unreached> missing =
        missing_points(run.source, code_tokens(run.source.text, language_of(run.style)), lines_,
                       [](const Token& /*point*/, Tokens /*statement*/) { return true; });
    for (const int line : awaits_) {
        if (!lines_.contains(line) &&
            !std::ranges::contains(missing, line, &trace::Unreached::line))
            missing.push_back({run.source.path, line});
    }
    std::ranges::sort(missing);
    return missing;
}

} // namespace tracecmp::source
