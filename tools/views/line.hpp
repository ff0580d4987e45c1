// Styled text, for every view. Syntax colour produces it, the listing prints it, the stepper draws
// it and the report turns it into HTML.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tracecmp::views {

/// What a piece of text is. Each view has its own colour for that.
enum class Ink : std::uint8_t {
    plain,
    strong,
    faint,
    good,
    bad,
    cost,
    point,
    changed,
    rule,
    // The parts of source code.
    keyword,
    type,
    string,
    number,
    comment,
    suspension,
};

/// As the enum spells it.
std::string_view name_of(Ink ink);

/// 0xRRGGBB.
using Rgb = std::uint32_t;

struct Look {
    std::variant<Ink, Rgb> ink = Ink::plain;
    /// Without it, the view's own background.
    std::optional<Rgb> paper;
    bool bold = false;

    bool operator==(const Look&) const = default;
};

/// Black text on a light colour. It reads on a dark screen as it does on a light one.
constexpr Look black_on(Rgb paper) { return {Rgb{0}, paper}; }

struct Span {
    std::string text;
    Look look;
};

/// In columns and rows.
struct Size {
    int width = 0;
    int height = 0;
};

class Line {
public:
    Line() = default;
    explicit Line(std::string_view text, Look look = {}) { add(text, look); }

    /// Takes anyone's text. This is the only way in, so no control character reaches the screen.
    Line& add(std::string_view text, Look look = {});
    Line& add(const Line& other);
    /// Adds spaces until it is `width` wide.
    Line& pad_to(int width);
    /// Lays `paper` under all that has none.
    Line& on(Rgb paper);

    /// The bytes of text() from `from` up to `to`, with their looks.
    [[nodiscard]] Line slice(std::size_t from, std::size_t to) const;
    /// Exactly `width` wide: padded, or cut with an ellipsis.
    [[nodiscard]] Line fitted(int width) const;
    /// Broken at spaces where it can be, with nothing cut. Later lines are indented.
    [[nodiscard]] std::vector<Line> wrapped(int width, int indent) const;

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] std::string text() const;
    [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }

private:
    std::vector<Span> spans_;
    int width_ = 0;
};

using Lines = std::vector<Line>;

std::string repeated(std::string_view text, int times);

/// `left` and `right` at the two ends of a line. If they do not both fit, `left` is cut.
Line spread(const Line& left, const Line& right, int width);

/// Exactly that size.
Lines fitted(Lines lines, Size size);

/// Adds `block` to the right of `lines`, with `gap` between them unless `lines` is empty.
void add_beside(Lines& lines, const Lines& block, const Line& gap);

} // namespace tracecmp::views
