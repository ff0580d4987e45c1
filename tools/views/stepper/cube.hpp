// A game object as the stage shows it: a cube with a colour for each side and eyes on the front,
// so that a quarter turn can be seen. The view is oblique. x runs right, y up, and z up and right.
#pragma once

#include <array>

#include "tools/trace/frame.hpp"
#include "tools/views/line.hpp"

namespace tracecmp::views::stepper {

/// A place in the plane of the picture, in the scene's units.
struct Point {
    double x = 0;
    double y = 0;
};

Point project(engine::Vector3 position);

/// How far from its centre the cube of an unscaled object reaches in the picture, when it is
/// upright.
inline constexpr double cube_reach = 2.0 / 3;

class Cube {
public:
    /// In a wide scene it is drawn larger than life: at a scale of 1, never less than a row high.
    Cube(const trace::ObjectState& object, double rows_per_unit);

    /// What is seen at `point`, with `behind` behind the cube.
    [[nodiscard]] Rgb over(Rgb behind, Point point) const;

private:
    using Triple = std::array<double, 3>;

    /// `x` and `y` are on the front, from -1 to 1.
    [[nodiscard]] bool is_eye(double x, double y) const;

    Point centre_;
    /// How many rows of the screen its front takes.
    double rows_;
    /// No point that is further from the centre is on the cube. Negative if nothing can be drawn.
    double radius_ = -1;
    /// The picture's axes and the line of sight, in a space where the cube spans -1 to 1.
    Triple right_{};
    Triple up_{};
    Triple sight_{};
    engine::Color tint_;
};

} // namespace tracecmp::views::stepper
