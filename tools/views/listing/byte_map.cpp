#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "tools/support/text.hpp"
#include "tools/trace/vocabulary.hpp"
#include "tools/views/grid.hpp"
#include "tools/views/listing/listings.hpp"
#include "tools/views/listing/panes.hpp"
#include "tools/views/roles.hpp"

namespace tracecmp::views {
namespace {

using trace::Layout;
using trace::Role;

constexpr std::size_t word_bytes = 8;
constexpr std::size_t most_words_drawn = 6;
constexpr std::size_t narrowest_map = 38;

/// One variant's layout of one coroutine.
struct Map {
    const trace::Trace* trace;
    const Layout* layout;
};

PaneRow row_of(const Layout::Member& member, std::size_t digits) {
    const RoleKey& key = key_of(member.role);
    const bool padding = member.role == Role::padding;
    Ink ink = padding ? Ink::faint : Ink::plain;
    if (member.role == Role::local || member.role == Role::state) ink = Ink::strong;
    PaneRow row{.text = Line{member.name, {ink}}, .continuation = Line{" "}};
    if (shows_type(member)) row.text.add(' ' + member.type, {Ink::faint});

    const std::size_t end = member.offset + member.size;
    for (std::size_t at = member.offset; at < end || row.margins.empty();) {
        const std::size_t column = at % word_bytes;
        std::size_t count = std::min(word_bytes - column, end - at);
        std::string bytes(count, key.letter);
        if (row.margins.size() + 2 == most_words_drawn && end - at > 2 * word_bytes) {
            bytes = "   ::   "; // All but its last word.
            count = (end - at - 1) / word_bytes * word_bytes;
        }
        const bool first = row.margins.empty();
        const std::string offset =
            fmt::format("{:>{}} {:{}}", first ? fmt::to_string(at) : "", digits, "", column);
        row.margins.push_back(Line{offset, {Ink::faint}}
                                  .add(bytes, padding ? Look{Ink::faint} : black_on(key.color))
                                  .add(std::string(word_bytes - column - bytes.size() + 1, ' ')));
        at += count;
    }
    return row;
}

Pane pane_of_map(Map map) {
    Pane pane{map.trace->name, fmt::format("{} bytes", map.layout->size)};
    for (const Layout::Member& member : map.layout->members)
        pane.rows.push_back(row_of(member, fmt::formatted_size("{}", map.layout->size)));
    return pane;
}

std::string bytes_by_role(const std::vector<Map>& maps, const Terminal& terminal) {
    std::vector<Column> columns{{"bytes"}};
    for (const Map& map : maps) columns.push_back({map.trace->name, Fit::right});
    columns.push_back({"", Fit::wrapped});
    Grid grid{std::move(columns)};

    const bool is_async =
        std::ranges::all_of(maps, [](const Map& map) { return is_async_machine(*map.layout); });
    for (const RoleKey& key : role_keys) {
        std::vector<Cell> cells{{fmt::format("{} {}", key.letter, word_for(key.role))}};
        bool used = false;
        for (const Map& map : maps) {
            const std::size_t bytes = bytes_for(key.role, *map.layout);
            used = used || bytes > 0;
            cells.push_back({bytes > 0 ? fmt::to_string(bytes) : "-"});
        }
        cells.push_back({std::string{key.meaning_in(is_async)}, Ink::faint});
        if (used) grid.add_row(std::move(cells));
    }
    std::vector<Cell> totals{{"total", Ink::strong}};
    for (const Map& map : maps) totals.push_back({fmt::to_string(map.layout->size), Ink::strong});
    grid.add_row(std::move(totals));
    return grid.render(terminal);
}

/// The members that hold locals, by the locals' names in the source: "<i>5__2" and "i_2_4" are i.
std::map<std::string, std::vector<std::string>> locals_of(Map map) {
    std::map<std::string, std::vector<std::string>> locals;
    for (const Layout::Member& member : map.layout->members) {
        if (member.role != Role::local) continue;
        const std::string& name = member.name;
        const std::string variable = name.starts_with('<')
                                         ? name.substr(1, name.find('>') - 1)
                                         : name.substr(0, name.rfind('_', name.rfind('_') - 1));
        locals[variable].push_back(name);
    }
    return locals;
}

/// Says so where a machine has one field for a local of which a frame has several.
std::string shared_locals(const std::vector<Map>& maps, const Terminal& terminal) {
    const auto is_machine = [](Map map) { return map.trace->is_state_machine(); };
    const auto machine = std::ranges::find_if(maps, is_machine);
    const auto frame = std::ranges::find_if_not(maps, is_machine);
    if (machine == maps.end() || frame == maps.end()) return {};

    std::string text;
    auto in_frame = locals_of(*frame);
    for (const auto& [variable, fields] : locals_of(*machine)) {
        const std::vector<std::string>& members = in_frame[variable];
        if (fields.size() != 1 || members.size() < 2) continue;
        text += '\n' + terminal.paragraph(fmt::format(
                           "The source declares {} {}. The machine shares one field among them, "
                           "{}, where GCC keeps a member for each: {}.",
                           variable,
                           members.size() == 2 ? "twice" : fmt::format("{} times", members.size()),
                           fields[0], fmt::join(members, ", ")));
    }
    return text;
}

} // namespace

std::string byte_maps(const std::vector<trace::Trace>& traces, const Terminal& terminal) {
    // Variants of one effect name their coroutines alike. Where each has but one, so be it.
    const bool one_each =
        std::ranges::all_of(traces, [](const auto& trace) { return trace.layouts.size() <= 1; });
    std::vector<std::vector<Map>> groups;
    for (const trace::Trace& trace : traces) {
        for (const Layout& layout : trace.layouts) {
            const auto group = std::ranges::find_if(groups, [&](const std::vector<Map>& maps) {
                return one_each || maps[0].layout->coroutine == layout.coroutine;
            });
            (group != groups.end() ? *group : groups.emplace_back()).push_back({&trace, &layout});
        }
    }

    std::string text;
    for (const std::vector<Map>& maps : groups) {
        if (!one_each)
            text +=
                '\n' + terminal.paragraph("Coroutine " + maps[0].layout->coroutine, Ink::strong);
        const std::vector<Pane> panes = mapped(maps, pane_of_map);
        text += render_panes(panes, panes_across(panes.size(), narrowest_map, terminal), terminal);
        text += '\n' + bytes_by_role(maps, terminal) + shared_locals(maps, terminal);
    }
    return text;
}

} // namespace tracecmp::views
