// What a player would see: the scene as the last whole frame left it. The camera stands still, far
// enough back to hold every place that any variant's objects ever reach.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "tools/views/captions.hpp"
#include "tools/views/frame_rows.hpp"
#include "tools/views/stepper/cube.hpp"
#include "tools/views/stepper/mosaic.hpp"
#include "tools/views/stepper/panes.hpp"

namespace tracecmp::views::stepper {
namespace {

/// The stage is dark in both themes, because most objects are pale.
constexpr Rgb backdrop = 0x262626;
constexpr Rgb axis_ink = 0x444444;
/// A cell is about twice as high as it is wide.
constexpr double cell_aspect = 2;

/// Passes over the other objects that are as they were in `before`.
void for_each_object(const trace::Scene& scene, const auto& visit,
                     const trace::Scene& before = {}) {
    visit(scene);
    for (const std::string& name : scene.changed_since(before)) {
        if (const trace::ObjectState* object = scene.objects.find(name)) visit(*object);
    }
}

struct Survey {
    Point least{-cube_reach, -cube_reach};
    Point most{cube_reach, cube_reach};
    bool has_text = false;
};

Survey survey(const trace::Comparison& comparison) {
    Survey found;
    const auto include = [&](const trace::ObjectState& object) {
        found.has_text = found.has_text || !object.text.empty();
        const auto [x, y] = project(object.transform.position);
        const engine::Vector3 scale = object.transform.scale;
        const double reach =
            cube_reach * std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
        if (!std::isfinite(x + y + reach)) return;
        found.least = {std::min(found.least.x, x - reach), std::min(found.least.y, y - reach)};
        found.most = {std::max(found.most.x, x + reach), std::max(found.most.y, y + reach)};
    };
    for (const trace::Trace& trace : comparison.traces) {
        trace::Scene before;
        for (const trace::Frame& frame : trace.frames)
            for_each_object(frame.scene, include, std::exchange(before, frame.scene));
    }
    return found;
}

struct Camera {
    /// Where the scene's origin is, in columns and rows.
    Point origin;
    double rows_per_unit = 1;

    [[nodiscard]] Point to_scene(double column, double row) const {
        return {(column - origin.x) / (rows_per_unit * cell_aspect),
                (origin.y - row) / rows_per_unit};
    }
};

Camera aim(const Survey& bounds, Size size) {
    const double breathing = size.height > 5 ? 1.2 : 0.999;
    double rows = std::min(size.width / cell_aspect / (bounds.most.x - bounds.least.x),
                           size.height / (bounds.most.y - bounds.least.y)) /
                  breathing;
    // The edges of a cube at rest are sharpest if they fall between cells.
    if (rows > 2) rows = std::floor(rows);
    const double columns = rows * cell_aspect;
    const Point corner = project({-0.5f, -0.5f, -0.5f});
    const auto snapped = [&](double origin, double to_corner) {
        return rows >= 2 ? std::round(origin + to_corner) - to_corner : origin;
    };
    return {
        {snapped((size.width - (bounds.least.x + bounds.most.x) * columns) / 2, corner.x * columns),
         snapped((size.height + (bounds.least.y + bounds.most.y) * rows) / 2, -corner.y * rows)},
        rows};
}

Lines picture_rows(const Session& session, const trace::Scene& scene, const Camera& camera,
                   Size size) {
    std::vector<Cube> cubes;
    for_each_object(scene, [&](const trace::ObjectState& object) {
        cubes.emplace_back(object, camera.rows_per_unit);
    });

    const Picture picture = [&](double column, double row) {
        const Point point = camera.to_scene(column, row);
        Rgb color = backdrop;
        for (const Cube& cube : cubes) color = cube.over(color, point);
        return color;
    };

    const auto axes = [&](int column, int row) -> std::string_view {
        const bool on_x = row == static_cast<int>(camera.origin.y);
        if (column == static_cast<int>(camera.origin.x)) return on_x ? "┼" : "│";
        return on_x ? "─" : " ";
    };

    Lines rows;
    for (int row = 0; row < size.height; ++row) {
        Line& line = rows.emplace_back();
        for (int column = 0; column < size.width; ++column) {
            const Span cell = session.palette == Palette::none
                                  ? shaded_cell(picture, column, row, backdrop)
                                  : mosaic_cell(picture, column, row);
            const bool empty = cell.text == " " && cell.look.paper == backdrop;
            line.add(empty ? axes(column, row) : cell.text,
                     empty ? Look{axis_ink, backdrop} : cell.look);
        }
    }
    return rows;
}

/// The objects' text, centred. Of a long one the end is kept, since that is where text grows.
Lines text_rows(const trace::Scene& scene, int width, int height) {
    Line text;
    for_each_object(scene, [&](const trace::ObjectState& object) {
        if (!object.text.empty())
            text.add(text.width() > 0 ? "  " : "")
                .add(object.text, {.ink = Rgb{0xffffff}, .bold = true});
    });
    Lines rows = text.wrapped(width, 0);
    if (count(rows) > height) rows.erase(rows.begin(), rows.end() - height);
    for (Line& row : rows)
        row = Line{}.pad_to((width - row.width()) / 2).add(row).pad_to(width).on(backdrop);
    return rows;
}

/// "x=-0.8 yaw=90": what this frame changed, and after that how else the scene is not as it began.
Line caption(trace::Scene before, trace::Scene now) {
    before.text = now.text = "";
    const std::vector<std::string> fresh = scene_changes(before, now);
    Line line;
    for (const std::string& change : fresh) line.add(" " + change, {Ink::changed});
    for (const std::string& change : scene_changes({}, now)) {
        if (!std::ranges::contains(fresh, change)) line.add(" " + change, {Ink::faint});
    }
    return line;
}

} // namespace

Lines stage_pane(const Session& session, Size size) {
    const trace::Trace& trace = session.trace(session.followed);
    const int number = std::min(session.moment().last_whole_frame(), count(trace.frames));
    const auto scene_of = [&](int frame_number) {
        const trace::Frame* frame = trace.frame(frame_number);
        return frame != nullptr ? frame->scene : starting_scene(session.comparison->scenario);
    };
    const trace::Scene scene = scene_of(number);
    const Survey bounds = survey(*session.comparison);

    const std::string when = number > 0 ? fmt::format("frame {}", number) : "at the start";
    const bool names_variant = size.width > 20 + Line{trace.name + when}.width();
    Lines lines{heading("Stage", names_variant ? fmt::format("{}, {}", trace.name, when) : when,
                        size.width)};
    const Line values = caption(scene_of(number - 1), scene);
    const int room = size.height - 2;
    const Lines text =
        bounds.has_text ? text_rows(scene, size.width, std::max(room / 2, 1)) : Lines{};
    const Size picture{size.width, std::max(room - count(text), 1)};
    append(lines, picture_rows(session, scene, aim(bounds, picture), picture));
    append(lines, text);
    lines.push_back(values);
    return lines;
}

} // namespace tracecmp::views::stepper
