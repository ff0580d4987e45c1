// Each pane shows one thing about the session's moment. It is given the room that it has, and may
// return less or more: the screen pads and cuts.
#pragma once

#include "tools/views/stepper/session.hpp"

namespace tracecmp::views::stepper {

/// The tile's source, or for a program the file of the current event.
const trace::Source& source_in(const Session& session, const Tile& tile);

// A tile's two halves.
Lines code_pane(const Session& session, const Tile& tile, Size size);
Lines fields_pane(const Session& session, std::size_t variant, Size size);

// The band at the bottom. Each begins with its heading.
Lines stage_pane(const Session& session, Size size);
Lines events_pane(const Session& session, Size size);
Lines waits_pane(const Session& session, Size size);
Lines log_pane(const Session& session, Size size);
Lines memory_pane(const Session& session, Size size);

// The bars, which are as wide as the screen.
Line title_bar(const Session& session);
Line timeline_bar(const Session& session);
/// What went wrong in this frame; nothing in most frames.
Lines trouble_banner(const Session& session);
Line key_bar(const Session& session);

// The pages that take the place of all the panes.
Lines help_page(const Session& session);
Lines verdict_page(const Session& session);

/// "─ title ───── remark ─", the top of a pane.
Line heading(const Line& title, std::string_view remark, int width);
Line heading(std::string_view title, std::string_view remark, int width);

/// "▶ Jab #2". The marker says whether it has just run, is suspended, or has ended.
Line coroutine_label(const Standing& standing);
/// Of a program's coroutine that has not ended: "runs", "awaits child #2".
Line activity_label(const Standing& standing);
/// "done", "threw" or "stopped", for one that is not suspended.
Line ending_label(const Standing& standing);

/// What is left of the lines when `scroll` rows are scrolled away, in a window of that height.
Lines scrolled(Lines lines, int scroll, int height);

/// `height` of the lines, with the one at `focus` among them. The last says how many are left out.
Lines excerpt(Lines lines, int focus, int height);

// screen.cpp lays them out.

/// The whole screen, of exactly the session's size.
Lines draw(const Session& session);

/// Takes back scrolling that has moved nothing, so that the opposite key answers at once.
void limit_scroll(Session& session);

// theme.cpp: the stepper paints its own background, so that it reads on any terminal. Colour only
// ever repeats what a word or a marker already says.

struct Theme {
    Rgb paper;
    Rgb bar; ///< Behind the title, the keys and the current line.
    bool is_light;

    [[nodiscard]] Rgb color_of(Ink ink) const;
};

const Theme& theme_of(const Session& session);

} // namespace tracecmp::views::stepper
