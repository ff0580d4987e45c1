// What each live coroutine of one variant holds, under its compiler's own names. When there is not
// room for all, the coroutine that has just run comes first, and of its fields the state and
// locals.
#include <algorithm>

#include <fmt/format.h>

#include "tools/views/captions.hpp"
#include "tools/views/stepper/panes.hpp"
#include "tools/views/syntax.hpp"

namespace tracecmp::views::stepper {
namespace {

using trace::Field;
using trace::Role;

constexpr std::string_view state_name = "<>1__state";
constexpr std::string_view current_name = "<>2__current";

std::vector<Field> fields_of(const trace::Step& step) {
    std::vector<Field> fields = step.fields;
    if (!step.state) return fields;
    fields.insert(fields.begin(), {step.state_field(), std::int64_t{*step.state}});
    if (step.has_current()) fields.push_back({std::string{current_name}, step.current});
    return fields;
}

const trace::Layout* layout_of(const trace::Trace& trace, const trace::Step& step) {
    const auto found = std::ranges::find(trace.layouts, step.coroutine, &trace::Layout::coroutine);
    return found != trace.layouts.end() ? &*found : nullptr;
}

/// Lower is more telling.
int rank(const Field& field, const trace::Layout* layout) {
    if (field.name == state_name) return 0;
    if (field.name == current_name) return 3;
    Role role = Role::local;
    if (layout != nullptr) {
        const std::string outermost = field.name.substr(0, field.name.find('.'));
        const auto member =
            std::ranges::find(layout->members, outermost, &trace::Layout::Member::name);
        if (member != layout->members.end()) role = member->role;
    }
    if (role == Role::state) return 0;
    if (role != Role::local && role != Role::parameter) return 5;
    if (std::holds_alternative<trace::Reference>(field.value)) return 4;
    return role == Role::local ? 1 : 2;
}

/// `old` is its value before this step, if it had another.
Line value_text(const trace::Value& value, bool changed, const Field* old, int room) {
    if (!changed) {
        const bool vague = std::holds_alternative<trace::Remark>(value) ||
                           std::holds_alternative<trace::Reference>(value);
        return Line{short_text(value), {vague ? Ink::faint : Ink::plain}};
    }
    Line now{short_text(value), {.ink = Ink::changed, .bold = true}};
    if (old == nullptr) return now;
    const Line both = Line{short_text(old->value) + " → ", {Ink::faint}}.add(now);
    return both.width() <= room ? both : now;
}

enum class Overflow : std::uint8_t { cut, wrap };

Lines field_rows(const Standing& standing, const trace::Layout* layout, int width,
                 Overflow overflow) {
    std::vector<Field> fields = fields_of(*standing.step);
    std::ranges::stable_sort(fields, {}, [&](const Field& field) { return rank(field, layout); });
    const std::vector<Field> before =
        standing.before != nullptr ? fields_of(*standing.before) : std::vector<Field>{};
    int name_width = 0;
    for (const Field& field : fields) name_width = std::max(name_width, Line{field.name}.width());
    const int value_column = width < 36 ? width : std::min(name_width + 5, width * 2 / 3);

    Lines rows;
    for (const Field& field : fields) {
        const auto found = std::ranges::find(before, field.name, &Field::name);
        const Field* old = found != before.end() ? &*found : nullptr;
        const bool changed =
            standing.active && old != nullptr && !same_value(old->value, field.value);
        Line row{changed ? " * " : "   ", {Ink::changed}};
        row.add(field.name, {changed || rank(field, layout) < 4 ? Ink::plain : Ink::faint});
        const Line value = value_text(field.value, changed, old, width - row.width() - 2);
        // A value moves left, out of its column, before it overflows. Then the name gives way.
        if (overflow == Overflow::cut)
            row = row.fitted(std::min(row.width(), std::max(width - value.width() - 2, width / 2)));
        row.add(" ").pad_to(std::min(value_column, width - value.width() - 1)).add(value);
        append(rows, overflow == Overflow::wrap ? row.wrapped(width, 5) : Lines{row});
    }
    return rows;
}

Line coroutine_row(const Standing& standing, const trace::Layout* layout, std::size_t hidden_rows,
                   int width) {
    Line row = coroutine_label(standing).add(" ");
    if (!standing.suspended())
        row.add(ending_label(standing));
    else if (standing.step->wait == trace::WaitKind::running && !standing.step->fields.empty())
        row.add(activity_label(standing)).add(", last held:", {Ink::faint});
    else if (!standing.step->call.empty())
        row.add(activity_label(standing));
    else if (standing.step->point != 0)
        row.add(point_badge(standing.step->point));

    std::string note = layout != nullptr ? fmt::format("{} B", layout->size) : "";
    if (hidden_rows > 0) note += " ⋯";
    const Line end{note, {Ink::faint}};
    return row.width() + end.width() + 1 < width ? spread(row, end, width - 1) : row;
}

} // namespace

Lines fields_pane(const Session& session, std::size_t variant, Size size) {
    std::vector<Standing> all = session.timeline.coroutines(variant, session.at);
    if (count(all) * 2 > size.height && std::ranges::any_of(all, &Standing::active))
        std::erase_if(all, [](const Standing& one) { return !one.active && !one.suspended(); });
    if (all.empty()) return {Line{"  no coroutine", {Ink::faint}}};

    // With the code hidden, all of it is listed and the scroll keys move it.
    const bool scrolls = !session.panes.code;
    const int reach = size.height + (scrolls ? std::max(session.scroll, 0) : 0);
    const auto active = std::ranges::find_if(all, &Standing::active);
    const int focus =
        static_cast<int>((active != all.end() ? active : all.end() - 1) - all.begin());
    const auto rows_of = [&](const Standing& standing) {
        return field_rows(standing, layout_of(session.trace(variant), *standing.step), size.width,
                          scrolls || size.height >= 10 ? Overflow::wrap : Overflow::cut);
    };

    // Every coroutine has a row for its name. The rest go to the one in focus, then to the others.
    const int in_focus = static_cast<int>(rows_of(all.begin()[focus]).size());
    int spare = size.height - count(all);
    if (spare < 0) spare = size.height / 2;
    const int for_focus = scrolls ? in_focus : std::min(in_focus, spare);
    spare -= for_focus;

    Lines lines;
    int focus_row = 0;
    for (int index = 0; const Standing& standing : all) {
        const bool focused = index++ == focus;
        const bool wanted = focused || (scrolls ? count(lines) < reach : spare > 0);
        const Lines rows = wanted ? rows_of(standing) : Lines{};
        int taken = count(rows);
        if (focused) {
            taken = for_focus;
            focus_row = count(lines);
        } else if (!scrolls) {
            taken = std::min(taken, spare);
            spare -= taken;
        }
        const std::size_t whole = wanted ? rows.size() : fields_of(*standing.step).size();
        lines.push_back(coroutine_row(standing, layout_of(session.trace(variant), *standing.step),
                                      whole - static_cast<std::size_t>(taken), size.width));
        lines.insert(lines.end(), rows.begin(), rows.begin() + taken);
    }
    if (!scrolls) return excerpt(std::move(lines), focus_row + for_focus, size.height);
    lines = scrolled(std::move(lines), session.scroll, size.height);
    if (count(lines) > size.height && size.height > 1)
        lines.begin()[size.height - 1] = Line{"  ⋯ j scrolls", {Ink::faint}};
    return lines;
}

} // namespace tracecmp::views::stepper
