// The byte map: a machine or a frame as one bar, to scale, and below it a table of its members.
#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/trace/vocabulary.hpp"
#include "tools/views/pictures/deck.hpp"
#include "tools/views/pictures/text_table.hpp"
#include "tools/views/roles.hpp"

namespace tracecmp::views::pictures {
namespace {

using Member = trace::Layout::Member;

std::string size_text(std::size_t bytes) { return grouped(static_cast<std::int64_t>(bytes)); }

Captions byte_map_captions(const trace::Comparison& comparison, const trace::Trace& trace,
                           const trace::Layout& layout) {
    Captions captions{.title = fmt::format("{}: the {} of {}, {} B", run_title(comparison, trace),
                                           trace.is_state_machine() ? "state machine" : "frame",
                                           layout.coroutine, size_text(layout.size)),
                      .subtitle = compiler_sentence(trace)};
    // These say, for one, that Clang's frames have lost the names of some locals.
    if (!trace.is_state_machine()) captions.notes = trace.main_notices();
    for (const RoleKey& key : role_keys) {
        const std::size_t bytes = bytes_for(key.role, layout);
        if (bytes == 0) continue;
        captions.legend.push_back(
            swatch_key(key.color, {key.letter},
                       fmt::format("{}, {} B: {}", word_for(key.role), size_text(bytes),
                                   key.meaning_in(is_async_machine(layout)))));
    }
    return captions;
}

TextRow member_cells(const Member& member) {
    const bool is_padding = member.role == trace::Role::padding;
    return {{size_text(member.offset), colors::faint},
            {size_text(member.size)},
            {std::string{word_for(member.role)}, colors::ink, key_of(member.role).color},
            {shows_type(member) ? member.name + ": " + member.type : member.name,
             is_padding ? colors::faint : colors::ink}};
}

class ByteBar {
public:
    static constexpr double height = 136;

    /// It takes the top of `body`.
    ByteBar(const trace::Layout& layout, Box body)
        : layout_{&layout}, box_{body.left, body.top + 30, body.right, body.top + 100} {}

    /// If the table has only some of the members, a line below the bar shows which.
    void draw(Canvas& canvas, RowRange listed) const {
        draw_blocks(canvas);
        draw_offsets(canvas);
        const std::vector<Member>& members = layout_->members;
        if (listed.end - listed.begin == members.size()) return;
        const Box first = block_of(members[listed.begin]);
        const double right = std::max(block_of(members[listed.end - 1]).right, first.left + 3);
        canvas.path(Path{}.box({first.left, box_.bottom + 4, right, box_.bottom + 9}),
                    {colors::ink});
        const bool is_on_left = first.left < box_.middle().x;
        canvas.text({is_on_left ? first.left : right, box_.bottom + 22}, "listed below",
                    {.color = colors::faint, .anchor = is_on_left ? Anchor::start : Anchor::end});
    }

private:
    [[nodiscard]] double x_of(std::size_t offset) const {
        const double share = static_cast<double>(offset) /
                             static_cast<double>(std::max<std::size_t>(layout_->size, 1));
        return std::round(box_.left + box_.width() * std::min(share, 1.0));
    }

    [[nodiscard]] Box block_of(const Member& member) const {
        return {x_of(member.offset), box_.top, x_of(member.offset + member.size), box_.bottom};
    }

    /// A block has its member's name if that fits, and otherwise the letter of its role.
    void draw_blocks(Canvas& canvas) const {
        std::map<trace::Role, Path> blocks;
        for (const Member& member : layout_->members) {
            if (const Box block = block_of(member); block.width() > 0)
                blocks[member.role].box(block);
        }
        for (const auto& [role, path] : blocks)
            canvas.path(path, {key_of(role).color, colors::ink});

        constexpr Font font{.anchor = Anchor::middle};
        for (const Member& member : layout_->members) {
            const Box block = block_of(member);
            if (font.letter_width() > block.width()) continue;
            const std::string letter{key_of(member.role).letter};
            const auto [x, y] = block.middle();
            const bool is_named =
                !member.name.empty() && font.width_of(member.name) + 8 <= block.width();
            canvas.text({x, is_named ? y - 14 : y}, letter, font);
            if (is_named) canvas.text({x, y + 14}, member.name, font);
        }
    }

    /// Where the members begin, as far as there is room, and where the last one ends.
    void draw_offsets(Canvas& canvas) const {
        Font font{.color = colors::faint};
        const double y = box_.top - 17;
        const double last_label = box_.right - font.width_of(size_text(layout_->size)) - 16;
        Path ticks;
        double free_from = box_.left;
        for (const Member& member : layout_->members) {
            const double x = x_of(member.offset);
            const double end = x + 5 + font.width_of(size_text(member.offset));
            if (x < free_from || end > last_label) continue;
            ticks.move_to({x, box_.top}).down_to(y - 10);
            canvas.text({x + 5, y}, size_text(member.offset), font);
            free_from = end + 10;
        }
        canvas.path(ticks.move_to({box_.right, box_.top}).down_to(y - 10),
                    {.stroke = colors::faint});
        font.anchor = Anchor::end;
        canvas.text({box_.right - 5, y}, size_text(layout_->size), font);
    }

    const trace::Layout* layout_;
    Box box_;
};

/// How many of these rows go into the left one of two columns, which has `room` lines.
std::size_t rows_on_left(const TextTable& table, std::span<const TextRow> cells, std::size_t room) {
    std::size_t total = 0;
    for (const TextRow& row : cells) total += table.lines_of(row);
    std::size_t count = 0;
    for (std::size_t used = 0; 2 * used < total; ++count) {
        used += table.lines_of(cells[count]);
        if (used > room) break;
    }
    return count;
}

} // namespace

Picture byte_map_picture(const trace::Comparison& comparison, const trace::Trace& trace,
                         const trace::Layout& layout) {
    const std::vector<TextRow> cells = mapped(layout.members, member_cells);
    constexpr std::size_t most_lines = 3;
    TextTable table{
        {{"offset", 11, Anchor::end}, {"size", 11, Anchor::end}, {"role", 9}, {"member"}},
        most_lines};
    for (const TextRow& row : cells) table.make_room_for(row);

    const Deck deck{byte_map_captions(comparison, trace, layout)};
    const ByteBar bar{layout, deck.body()};
    Box below = deck.body();
    below.top += ByteBar::height;

    // The largest text with which they all fit on one slide, or else the smallest.
    Rows rows{cells.size(), [&](std::size_t index) { return table.lines_of(cells[index]); }};
    bool has_one_column = true;
    for (const auto& [size, is_one] : {std::pair{36, true},
                                       {32, true},
                                       {28, true},
                                       {24, true},
                                       {22, false},
                                       {Font::smallest, false}}) {
        has_one_column = is_one;
        table.fit(size, is_one ? below.width() : below.width() / 2 - 20);
        const std::size_t lines = table.lines_in(below.height());
        // A row is never split, so the left one of two columns may leave some lines empty.
        rows.lines_on_slide = is_one ? lines : 2 * lines - (most_lines - 1);
        if (rows.fit_on_one_slide()) break;
    }

    return deck.draw(rows, "member", [&](Canvas& canvas, RowRange range) {
        bar.draw(canvas, range);
        const auto own = std::span{cells}.subspan(range.begin, range.end - range.begin);
        const std::size_t left =
            has_one_column ? own.size() : rows_on_left(table, own, table.lines_in(below.height()));
        table.draw_rows(canvas, {below.left, below.top}, own.first(left));
        if (left < own.size())
            table.draw_rows(canvas, {below.middle().x + 20, below.top}, own.subspan(left));
    });
}

} // namespace tracecmp::views::pictures
