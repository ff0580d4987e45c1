// The rows that frame the panes: where we are, what went wrong here, and what the keys do.
#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/trace/vocabulary.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/stepper/panes.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::views::stepper {
namespace {

Line verdict_badge(const Session& session) {
    const Theme& theme = theme_of(session);
    const trace::Comparison& comparison = *session.comparison;
    const bool good = comparison.succeeded();
    const bool has_gaps = good && !gap_sentences(comparison).empty();
    return Line{
        fmt::format(" {}{} ", verdict_of(comparison).word, has_gaps ? " in part" : ""),
        {.ink = theme.paper, .paper = theme.color_of(good ? Ink::good : Ink::bad), .bold = true}};
}

/// In the order in which they are left out on a narrow screen, last first.
std::vector<std::string> details_of_moment(const Session& session) {
    const Moment& moment = session.moment();
    if (session.comparison->is_of_programs()) // It has no phases and no clock.
        return {moment.steps > 0 ? fmt::format("event {}/{}", moment.step + 1, moment.steps)
                                 : "no event"};
    std::vector<std::string> details{moment.steps > 0
                                         ? fmt::format("step {}/{}", moment.step + 1, moment.steps)
                                         : "nothing resumes"};
    if (const trace::Step* step = session.timeline.step(session.followed, session.at))
        details.emplace_back(trace::word_for(step->phase));
    if (const trace::Frame* frame = session.trace(session.followed).frame(moment.frame))
        details.push_back(fmt::format("t = {:.3f} s", frame->time));
    return details;
}

Line key_hints(const Session& session) {
    const auto hint = [&](std::string_view key, std::string_view meaning) {
        return Line{" "}.add(key, {.ink = Ink::point, .bold = true}).add(" ").add(meaning).add(" ");
    };
    if (session.mode == Mode::help || session.mode == Mode::verdict)
        return hint("↑↓", "scroll").add(hint("any other key", "back"));

    const auto hints = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"←→", session.by_event ? "event" : "step"},
         {"↑↓", session.comparison->frame_word()},
         {"space", session.playing ? "pause" : "play"},
         {"g", "go to"},
         {"a", "alloc"},
         {"d", "diverge"},
         {"v", "verdict"},
         {"0-9", "variants"},
         {"c f s w l m", "panes"},
         {"tab", "follow"},
         {"j k", "scroll"},
         {"t", "theme"}});
    const Line always = hint("?", "help").add(hint("q", "quit"));
    Line line;
    for (const auto& [key, meaning] : hints) {
        const Line next = hint(key, meaning);
        if (line.width() + next.width() + always.width() > session.size.width) break;
        line.add(next);
    }
    return line.pad_to(session.size.width - always.width()).add(always);
}

} // namespace

Line title_bar(const Session& session) {
    const Theme& theme = theme_of(session);
    const int width = session.size.width;
    const Line badge = verdict_badge(session);
    Line title{fmt::format(" {} ", session.comparison->effect),
               {.ink = theme.paper, .paper = theme.color_of(Ink::point), .bold = true}};
    Line line = title.fitted(std::min(title.width(), width / 3));
    line.add(
        fmt::format("  {} {}", session.comparison->frame_word(), grouped(session.moment().frame)),
        {.bold = true});
    line.add("/" + grouped(session.timeline.frame_count()), {Ink::faint});
    for (const std::string& detail : details_of_moment(session)) {
        const Line next = Line{" · ", {Ink::faint}}.add(detail);
        if (line.width() + next.width() + badge.width() < width) line.add(next);
    }
    if (session.comparison->lessons.size() == 1) {
        const Line lesson{session.comparison->lessons.front() + "  ", {Ink::faint}};
        const int start = width - badge.width() - lesson.width();
        // 70 columns hold the longest moment, so the lesson does not come and go.
        if (start >= std::max(line.width() + 2, 70))
            return line.pad_to(start).add(lesson).add(badge).on(theme.bar);
    }
    return spread(line, badge, width).on(theme.bar);
}

Line timeline_bar(const Session& session) {
    const Timeline& timeline = session.timeline;
    const int cells = session.size.width - 2;
    const auto cell_of = [&](int at) {
        return static_cast<int>(std::int64_t{at} * (cells - 1) / std::max(timeline.last(), 1));
    };
    const int here = cell_of(session.at);

    std::vector<Line> track(static_cast<std::size_t>(cells), Line{"─", {Ink::rule}});
    std::fill_n(track.begin(), here, Line{"━", {Ink::point}});
    for (int at = 0; at <= timeline.last(); ++at) {
        if (timeline[at].allocates)
            track.begin()[cell_of(at)] = Line{"+", {at <= session.at ? Ink::cost : Ink::faint}};
    }
    for (const int frame : timeline.troubled_frames())
        track.begin()[cell_of(timeline.end_of_frame(frame))] =
            Line{"×", {.ink = Ink::bad, .bold = true}};
    track.begin()[here] = Line{"●", {.ink = Ink::point, .bold = true}};

    Line line{" "};
    for (const Line& cell : track) line.add(cell);
    return line;
}

Lines trouble_banner(const Session& session) {
    const Look alarm{.ink = Ink::bad, .bold = true};
    const Moment& moment = session.moment();
    if (!moment.ends_frame()) return {};
    Lines lines;
    for (const trace::Trace& trace : session.comparison->traces) {
        if (trace.failed() && moment.frame == trace.frame_of_failure())
            lines.push_back(
                Line{fmt::format(" × {} {}: ", trace.name, word_for(trace.outcome)), alarm}.add(
                    trace.cause));
    }
    for (const trace::Divergence& divergence : session.comparison->divergences) {
        if (divergence.frame != moment.frame) continue;
        Line& line = lines.emplace_back(fmt::format(" × {}: ", divergence.field), alarm);
        line.add(session.trace(divergence.variant).name + " has ");
        line.add(side_caption(divergence.actual), {.bold = true});
        line.add(fmt::format(", {} has ", session.trace(divergence.against).name));
        line.add(side_caption(divergence.expected), {.bold = true});
    }
    return lines;
}

Line key_bar(const Session& session) {
    Line line;
    if (session.mode == Mode::asking_frame) {
        line.add(fmt::format(" Go to {} (1 to {}): ", session.comparison->frame_word(),
                             grouped(session.timeline.frame_count())));
        line.add(session.typed + "▏", {.ink = Ink::point, .bold = true});
    } else if (!session.notice.empty()) {
        line.add(" " + session.notice, {.ink = Ink::changed, .bold = true});
    } else {
        line = key_hints(session);
    }
    return line.fitted(session.size.width).on(theme_of(session).bar);
}

} // namespace tracecmp::views::stepper
