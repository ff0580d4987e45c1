// The layout. Under the title and the timeline is a grid of tiles, one for each variant, holding
// its code and its fields. Under those is a band with the stage, the waits, the log and the
// allocations. A variant that has events shows those there instead.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/trace/vocabulary.hpp"
#include "tools/views/stepper/panes.hpp"

namespace tracecmp::views::stepper {
namespace {

constexpr Size smallest{40, 12};
/// The least widths of a tile with its fields below its code, and with them beside it.
constexpr int narrow_tile = 50;
constexpr int wide_tile = 68;
constexpr int narrow_pane = 24;
constexpr int lowest_tile = 3;

/// The size of part `index`, when `whole` is shared among `parts` with `gap` between them.
int share(int whole, int parts, int index, int gap = 0) {
    const int room = whole - gap * (parts - 1);
    return room / parts + (index < room % parts ? 1 : 0);
}

Line tile_heading(const Session& session, const Tile& tile, int width) {
    Line title{fmt::format("{} ", tile.number()), {Ink::faint}};
    title.add(tile.identity->name, {.ink = Ink::point, .bold = true});
    if (tile.generated_from) {
        title.add(" by tracecmp", {Ink::faint});
    } else if (!tile.variant) {
        title.add(" not run: --csharp runs it", {Ink::faint});
    } else if (const trace::Trace& trace = session.trace(*tile.variant);
               session.moment().frame > count(trace.frames)) {
        title.add(trace.failed()
                      ? fmt::format(" {}", word_for(trace.outcome))
                      : fmt::format(" ended in {} {}", trace.frame_word(), trace.frames.size()),
                  {trace.failed() ? Ink::bad : Ink::faint});
    }
    const std::string& path = source_in(session, tile).path;
    return heading(title, path.substr(path.rfind('/') + 1), width);
}

/// A wide or low tile has its fields beside its code, and a tall one has them below.
Lines tile_body(const Session& session, const Tile& tile, Size size) {
    if (!tile.variant || !session.panes.fields) return code_pane(session, tile, size);
    if (!session.panes.code || tile.identity->source.text.empty())
        return fields_pane(session, *tile.variant, size);

    const bool beside = size.width >= 100 || size.height < (size.width >= wide_tile ? 24 : 6);
    if (beside) {
        const Size fields{std::clamp(size.width * 3 / 8, 20, 48), size.height};
        const Size code{size.width - fields.width - 2, size.height};
        Lines lines = fitted(code_pane(session, tile, code), code);
        add_beside(lines, fitted(fields_pane(session, *tile.variant, fields), fields),
                   Line{"│ ", {Ink::rule}});
        return lines;
    }
    const Size fields{size.width, std::max(size.height * 2 / 5 - 1, 2)};
    const Size code{size.width, size.height - fields.height - 1};
    Lines lines = fitted(code_pane(session, tile, code), code);
    lines.emplace_back(repeated("┄", size.width), Look{Ink::rule});
    append(lines, fields_pane(session, *tile.variant, fields));
    return lines;
}

Lines tile_grid(const Session& session, std::vector<const Tile*> tiles, Size size) {
    const int wanted = count(tiles);
    const int least_width = session.panes.code ? narrow_tile : narrow_pane;
    const int most_columns =
        wanted * least_width <= size.width ? wanted : std::max(size.width / wide_tile, 1);
    const bool crowded = wanted > most_columns * (size.height / lowest_tile);
    if (crowded) {
        size.height -= 1;
        const int fitting = most_columns * std::max(size.height / lowest_tile, 1);
        tiles.resize(static_cast<std::size_t>(std::min(wanted, fitting)));
    }
    const int rows = (count(tiles) + most_columns - 1) / most_columns;
    const int columns = (count(tiles) + rows - 1) / rows;
    const int air = size.height / rows >= 12 ? 1 : 0; // A blank row under each tile.

    Lines grid;
    for (int row = 0; row < rows; ++row) {
        const int here = std::min(columns, count(tiles) - row * columns);
        Lines across;
        for (int column = 0; column < here; ++column) {
            const Tile& tile = *tiles.begin()[row * columns + column];
            const Size body{share(size.width, columns, column, 2),
                            share(size.height, rows, row) - 1 - air};
            Lines block{tile_heading(session, tile, body.width)};
            append(block, fitted(tile_body(session, tile, body), body));
            add_beside(across, block, Line{"  "});
        }
        append(grid, across);
        if (air > 0) grid.emplace_back();
    }
    if (wanted > count(tiles))
        grid.emplace_back(
            fmt::format(" No room for {} more: a digit hides a pane.", wanted - count(tiles)),
            Look{Ink::faint});
    return grid;
}

/// The log takes no room until it has a line.
bool shows_log(const Session& session) {
    const auto logs = [&](const trace::Frame& frame) {
        return !frame.log.empty() && frame.number <= session.moment().last_whole_frame();
    };
    return session.panes.log && std::ranges::any_of(session.trace(session.followed).frames, logs);
}

Lines waits_and_log(const Session& session, Size size) {
    if (!session.panes.waits) return log_pane(session, size);
    if (!shows_log(session)) return waits_pane(session, size);
    Lines lines = waits_pane(session, {size.width, size.height * 2 / 3});
    if (size.height >= 10)
        lines.resize(std::max(lines.size(), static_cast<std::size_t>(size.height / 2)));
    append(lines, log_pane(session, {size.width, size.height - count(lines)}));
    return lines;
}

using Pane = Lines (*)(const Session&, Size);

bool shows_events(const Session& session) {
    return session.panes.events && !session.stories[session.followed].empty();
}

std::vector<Pane> band_panes(const Session& session) {
    std::vector<Pane> panes;
    if (shows_events(session)) return {events_pane};
    if (session.panes.stage && !session.comparison->is_of_programs()) panes.push_back(stage_pane);
    if (session.panes.waits || session.panes.log) panes.push_back(waits_and_log);
    if (session.panes.memory) panes.push_back(memory_pane);
    while (count(panes) * narrow_pane > session.size.width) panes.pop_back();
    return panes;
}

Lines band(const Session& session, const std::vector<Pane>& panes, int height) {
    Lines lines;
    for (int index = 0; const Pane pane : panes) {
        // A column that is left over goes to the second pane, whose rows are the longest.
        const int place = (index++ + count(panes) - 1) % count(panes);
        const Size size{share(session.size.width, count(panes), place, 2), height};
        add_beside(lines, fitted(pane(session, size), size), Line{"  "});
    }
    return lines;
}

Lines all_panes(const Session& session, int height) {
    std::vector<const Tile*> tiles;
    for (const Tile& tile : session.tiles) {
        const bool has_content = session.panes.code || (session.panes.fields && tile.variant);
        if (has_content && session.shows(tile)) tiles.push_back(&tile);
    }
    const std::vector<Pane> panes = band_panes(session);
    if (tiles.empty() && panes.empty())
        return {Line{" Every pane is hidden. Press ? for the keys that show them."}};
    if (tiles.empty()) return band(session, panes, height);

    int band_height =
        panes.empty() || height < 12 ? 0 : std::clamp((session.size.height - 3) * 3 / 10, 6, 16);
    if (shows_events(session)) band_height = height / 2;
    Lines lines = tile_grid(session, tiles, {session.size.width, height - band_height});
    if (band_height > 0) append(lines, band(session, panes, band_height));
    return lines;
}

} // namespace

Line heading(const Line& title, std::string_view remark, int width) {
    const Look rule{Ink::rule};
    const Line note{remark, {Ink::faint}};
    Line line = Line{"─ ", rule}.add(title).add(" ");
    Line end;
    if (note.width() > 0 && line.width() + note.width() + 4 <= width)
        end.add(" ").add(note).add(" ─", rule);
    return line.add(repeated("─", width - line.width() - end.width()), rule).add(end).fitted(width);
}

Line heading(std::string_view title, std::string_view remark, int width) {
    return heading(Line{title, {Ink::strong}}, remark, width);
}

Lines scrolled(Lines lines, int scroll, int height) {
    lines.erase(lines.begin(),
                lines.begin() + std::clamp(scroll, 0, std::max(count(lines) - height, 0)));
    return lines;
}

Lines excerpt(Lines lines, int focus, int height) {
    if (count(lines) <= height) return lines;
    const int kept = std::max(height - 1, 1);
    const int first = std::clamp(focus - kept + 1, 0, count(lines) - kept);
    Lines part{lines.begin() + first, lines.begin() + first + kept};
    part.emplace_back(fmt::format("  and {} more", count(lines) - kept), Look{Ink::faint});
    return part;
}

Lines draw(const Session& session) {
    const Size size = session.size;
    if (size.width < smallest.width || size.height < smallest.height) {
        const Line plea{fmt::format("The stepper needs {} columns and {} rows. q quits.",
                                    smallest.width, smallest.height)};
        return fitted(plea.wrapped(size.width, 0), size);
    }

    Lines lines{title_bar(session)};
    if (session.mode == Mode::help || session.mode == Mode::verdict) {
        const Lines page = session.mode == Mode::help ? help_page(session) : verdict_page(session);
        append(lines, scrolled(page, session.scroll, size.height - 2));
    } else {
        lines.push_back(timeline_bar(session));
        const Lines banner = trouble_banner(session);
        lines.insert(lines.end(), banner.begin(),
                     banner.begin() + std::min(count(banner), size.height / 8));
        append(lines, all_panes(session, size.height - count(lines) - 1));
    }
    lines = fitted(std::move(lines), {size.width, size.height - 1});
    lines.push_back(key_bar(session));
    return lines;
}

void limit_scroll(Session& session) {
    if (session.scroll == 0) return;
    const Lines shown = draw(session);
    while (session.scroll != 0) {
        const int further =
            std::exchange(session.scroll, session.scroll + (session.scroll > 0 ? -1 : 1));
        if (std::ranges::equal(shown, draw(session), {}, &Line::text, &Line::text)) continue;
        session.scroll = further;
        return;
    }
}

} // namespace tracecmp::views::stepper
