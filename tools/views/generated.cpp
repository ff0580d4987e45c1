#include "tools/views/generated.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "tools/lower/proof.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {
namespace {

using lower::Lowering;
using Checked = lower::Proof::Standing;

/// A sentence for each run for which something was made up.
std::string what_was_made_up(const lower::Proof& proof) {
    constexpr std::size_t most_columns = 72;
    const auto shortened = [](const auto& made_up) {
        const auto& [name, value] = made_up;
        if (value.size() <= most_columns) return fmt::format("{} = {}", name, value);
        return fmt::format("{} = {} ...", name, value.substr(0, value.rfind(' ', most_columns)));
    };
    std::string text;
    for (const auto& [index, run] : std::views::enumerate(proof.runs)) {
        if (run.empty()) continue;
        text += fmt::format(" Made up{}: {}.",
                            proof.runs.size() > 1 ? fmt::format(" for run {}", index + 1) : "",
                            joined(mapped(run, shortened), "; "));
    }
    return text;
}

/// For an async function: how its awaits were made to complete.
std::string what_awaits_did(const Lowering& lowering) {
    const auto tried = std::ssize(lowering.proof.states_tried_fully);
    if (tried == 0) return "";
    const auto all = std::ranges::count_if(lowering.states, [](int state) { return state >= 0; });
    std::string which = all == 1 ? "Its await" : fmt::format("Each of its {} awaits", all);
    if (tried < all) which = fmt::format("{} of its {} awaits", tried, all);
    return fmt::format(
        " {} {} made to complete at once, later, with an exception and by cancellation.", which,
        tried == 1 || tried == all ? "was" : "were");
}

std::string what_was_run(const Lowering& lowering) {
    const lower::Proof& proof = lowering.proof;
    std::vector<std::string> moments{counted(proof.step_count, "step")};
    if (proof.disposals > 0)
        moments.push_back(fmt::format("{} at {}", lowering.is_async ? "DisposeAsync" : "Dispose",
                                      counted(proof.disposals, "yield")));
    if (proof.exceptions > 0) moments.push_back(counted(proof.exceptions, "exception"));
    std::string text = fmt::format(
        "Run side by side{}, both had the same state, fields, {} and effects after {}.{}",
        proof.runs.size() > 1 ? fmt::format(" {} times", proof.runs.size()) : "",
        lowering.is_iterator ? "Current" : "result", listed(moments), what_awaits_did(lowering));

    if (!proof.thrown.empty()) text += fmt::format(" The code itself threw {}.", proof.thrown);
    std::vector<std::string> missed =
        mapped(points_not_reached(lowering), [](int point) { return fmt::format("[{}]", point); });
    constexpr std::size_t most_named = 6;
    if (missed.size() > most_named) missed = {counted(std::ssize(missed), lowering.point_word())};
    if (!missed.empty())
        text += fmt::format(" {} {}.",
                            proof.runs.size() > 1 ? "No run reached" : "The run did not reach",
                            listed(missed, "or"));
    if (!proof.has_ended) text += " It was cut off before its end.";
    if (proof.exceptions == 0 && !lowering.is_async) text += " Nothing threw.";
    if (!lowering.twin.pattern_fields.empty()) text += " The fields of patterns were not compared.";
    return text + what_was_made_up(proof);
}

/// How far a lowering has been shown to be right, in each way that a view says it.
struct Grade {
    std::string_view word;
    Ink ink = Ink::plain;
    /// After the number in a tally, for one iterator and for several.
    std::string_view one = word;
    std::string_view several = one;

    bool operator<(const Grade& other) const { return word < other.word; }
};

Grade grade_of(const Lowering& lowering) {
    if (!lowering.refusal.empty()) return {"not lowered", Ink::bad};
    if (lowering.disagrees()) return {"disagrees", Ink::bad, "disagrees", "disagree"};
    if (lowering.cpp && lowering.cpp->proof.standing == lower::RunProof::Standing::agrees)
        return {"checked", Ink::good};
    if (lowering.proof.fields == Checked::unchecked) return {"unchecked", Ink::cost};
    if (lowering.proof.steps == Checked::agrees) return {"checked", Ink::good};
    return {"fields checked", Ink::cost, "with only the fields checked"};
}

/// The compiler that the machine was held against.
const std::string& judge_of(const Lowering& lowering, const lower::LoweredFile& file) {
    const bool has_own = lowering.cpp && !lowering.cpp->proof.compiler.empty();
    return has_own ? lowering.cpp->proof.compiler : file.built_with;
}

/// A count stands for many names, and for names that would not tell the coroutines apart.
std::string named_or_counted(const std::vector<std::string>& names) {
    constexpr std::size_t most_named = 3;
    const bool are_distinct = std::set(names.begin(), names.end()).size() == names.size();
    return are_distinct && names.size() <= most_named ? listed(names)
                                                      : counted(std::ssize(names), "coroutine");
}

/// How a grade heads a player.
struct GradeAsVerdict {
    std::string_view word;
    /// What joins the word to the compiler's name. Empty if no compiler has had a say.
    std::string_view preposition;
    /// What the notes on a machine tell.
    std::string_view notes;
};

constexpr auto verdicts_worst_first = std::to_array<GradeAsVerdict>({
    {"DISAGREES", "with", "how"},
    {"NOT LOWERED", "", "why"},
    {"UNCHECKED", "", "why"},
    {"FIELDS CHECKED", "against", "why the behaviour was not compared"},
    {"CHECKED", "against", "what was compared"},
});

} // namespace

std::string proof_sentence(const Lowering& lowering, const std::string& built_with) {
    const lower::Proof& proof = lowering.proof;
    if (!lowering.refusal.empty()) return fmt::format("NOT LOWERED: {}.", lowering.refusal);
    if (lowering.cpp) return cpp_proof_sentence(lowering.cpp->proof, built_with);
    if (proof.disagrees())
        return fmt::format("DISAGREES with {}: {}.{}", built_with, proof.remark,
                           what_was_made_up(proof));
    if (proof.fields == Checked::unchecked)
        return fmt::format("UNCHECKED, because Roslyn gave no class for it: {}.", proof.remark);

    const std::string fields =
        fmt::format("against {}: the same {}, types and order{}.", built_with,
                    counted(std::ssize(lowering.shapes.front().fields), "field"),
                    lowering.shapes.size() > 1 ? ", and likewise for each closure shown" : "");
    return proof.steps == Checked::agrees
               ? fmt::format("CHECKED {} {}", fields, what_was_run(lowering))
               : fmt::format("FIELDS CHECKED {} Its behaviour was not compared: {}.", fields,
                             trimmed(proof.remark, "."));
}

std::string proof_word(const Lowering& lowering) { return std::string{grade_of(lowering).word}; }

std::string proof_tally(const lower::LoweredFile& file) {
    std::map<Grade, int> counts;
    for (const Lowering& lowering : file.lowerings) ++counts[grade_of(lowering)];
    return listed(mapped(counts, [](const auto& entry) {
        const auto& [grade, count] = entry;
        return fmt::format("{} {}", grouped(count), count == 1 ? grade.one : grade.several);
    }));
}

std::optional<Verdict> verdict_on_machines(const std::vector<Generated>& generated) {
    for (const auto& [word, preposition, notes] : verdicts_worst_first) {
        std::vector<std::string> names;
        std::vector<std::string> compilers;
        std::ptrdiff_t all = 0;
        for (const Generated& it : generated) {
            all += std::ssize(it.file.lowerings);
            for (const Lowering& lowering : it.file.lowerings) {
                if (proof_word(lowering) != in_lower_case(word)) continue;
                names.push_back(fmt::format("`{}`", lowering.method));
                add_once(compilers, judge_of(lowering, it.file));
            }
        }
        if (names.empty()) continue;
        std::string which = named_or_counted(names);
        if (std::ssize(names) < all) which += fmt::format(", of {} in all", grouped(all));
        if (!preposition.empty())
            which = fmt::format("{} {}: {}", preposition, listed(compilers), which);
        return Verdict{word, fmt::format("{}. The notes under the code say {}.", which, notes)};
    }
    return std::nullopt;
}

Ink proof_ink(const Lowering& lowering) { return grade_of(lowering).ink; }

trace::Source source_of(const lower::Listing& listing) {
    trace::Source source{.text = text_of(listing)};
    const auto point = [&](int number) -> trace::SuspensionPoint& {
        if (std::ssize(source.known_points) < number)
            source.known_points.resize(static_cast<std::size_t>(number));
        return source.known_points.begin()[number - 1];
    };
    for (int number = 1; const lower::ListingLine& line : listing) {
        if (line.suspends != 0) point(line.suspends).line = number;
        if (line.resumes != 0) point(line.resumes).case_line = number;
        ++number;
    }
    return source;
}

trace::Identity Generated::pane() const {
    constexpr std::size_t comment_width = 96;
    lower::Listing all;
    for (const Lowering& lowering : file.lowerings) {
        if (!all.empty()) all.emplace_back();
        const std::string heading = fmt::format("Generated from {}. {}", lowering.method,
                                                proof_sentence(lowering, file.built_with));
        for (const std::string& line : wrap(heading, comment_width)) all.emplace_back("// " + line);
        if (lowering.refusal.empty()) append(all, lowering.code());
    }
    for (const std::string& remark : file.remarks) {
        for (const std::string& line : wrap(remark, comment_width)) all.emplace_back("// " + line);
    }
    trace::Identity pane{"generated", style_of(file), source_of(all)};
    pane.source.path = fmt::format("from {}: {}", file.name, proof_tally(file));
    return pane;
}

} // namespace tracecmp::views
