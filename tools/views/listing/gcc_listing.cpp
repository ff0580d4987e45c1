#include <algorithm>

#include <fmt/format.h>

#include "tools/support/text.hpp"
#include "tools/views/listing/gcc_dump.hpp"
#include "tools/views/listing/listings.hpp"
#include "tools/views/listing/panes.hpp"

namespace tracecmp::views {
namespace {

constexpr std::size_t narrowest_dump = 76;

int count_lines(std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); }

/// Adds marks for an actor that begins after line `start`. Its resume indices go up in twos, from
/// the initial suspension at 2 to the final one; those between are the source's.
void mark_points(std::string_view actor, int start, std::vector<Mark>& marks) {
    int point = marks.empty() ? 0 : marks.back().point;
    const auto line_of = [&](const std::string& snippet) {
        const std::size_t at = actor.find(snippet);
        return at == std::string_view::npos ? 0 : start + 1 + count_lines(actor.substr(0, at));
    };
    for (int index = 4; line_of(fmt::format("resume.{}:", index + 2)) != 0; index += 2) {
        marks.push_back({line_of(fmt::format("_Coro_resume_index = {};", index)), ++point});
        marks.push_back(
            {line_of(fmt::format("case {}: goto resume", index)), point, /*resumes=*/true});
        marks.push_back({line_of(fmt::format("resume.{}:", index)), point, /*resumes=*/true});
    }
}

Pane pane_of(const Dumped& dumped, std::size_t width) {
    std::string code;
    std::vector<Mark> marks;
    for (const LoweredCoroutine& coroutine : tidy_gcc_dump(dumped.dump)) {
        const std::string& name = coroutine.name;
        if (!code.empty()) code += '\n';
        code += fmt::format("// The frame of {}.\n{}\n", name, coroutine.frame);
        code += fmt::format("// The ramp: what a call of {} runs.\n{}\n", name, coroutine.ramp);
        code += "// The actor: the body. An even index resumes, and an odd one destroys.\n";
        mark_points(coroutine.actor, count_lines(code), marks);
        code += fmt::format("{}\n// The destroyer.\n{}", coroutine.actor, coroutine.destroyer);
    }
    const trace::Identity& variant = dumped.variant;
    return {variant.name, variant.source.path + ", tidied",
            code_rows(code, variant.style, marks, {}, width)};
}

} // namespace

std::string gcc_listing(const std::vector<Dumped>& variants, const Terminal& terminal) {
    const std::size_t across = panes_across(variants.size(), narrowest_dump, terminal);
    const std::size_t width = pane_width(across, terminal);
    const auto panes = mapped(variants, [&](const Dumped& it) { return pane_of(it, width); });
    return terminal.paragraph(
               "From -fdump-lang-coro, tidied: namespaces, pointer casts and tree wrappers are "
               "removed, a local is written as the frame member that it is, and .CO_ACTOR and "
               ".CO_YIELD as the jumps that they become. It is for reading, and does not compile.",
               Ink::faint) +
           render_panes(panes, across, terminal) + '\n' +
           terminal.paragraph(
               "[n]: the nth suspension point in the source. [n]>: where it resumes.", Ink::faint);
}

} // namespace tracecmp::views
