// The slides of one picture. Each is 1920 by 1080 and can be shown alone: it has the title, the
// compiler and the legend. The picture's rows are shared out among them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "tools/views/pictures/canvas.hpp"
#include "tools/views/pictures/pictures.hpp"

namespace tracecmp::views::pictures {

/// An item of the legend.
struct LegendKey {
    std::function<void(Canvas&, Box)> draw_sample;
    std::string meaning;
};

/// A box of that colour, with a few letters in it.
LegendKey swatch_key(Rgb color, std::string label, std::string meaning);
LegendKey arrow_key(std::string dashes, std::string meaning);

/// All of these may hold anyone's text.
struct Captions {
    std::string title;
    std::string subtitle;
    std::vector<LegendKey> legend;
    /// Sentences below the legend.
    std::vector<std::string> notes;
    /// Sentences that stand out from the notes, such as that a run has crashed.
    std::vector<std::string> warnings;
};

/// "Combo, generator", or with one trace only its name.
std::string run_title(const trace::Comparison& comparison, const trace::Trace& trace);
/// "Built with GCC 15.3.0 -O2."
std::string compiler_sentence(const trace::Trace& trace);
/// Says so if it failed or was cut off, and is otherwise empty.
std::string early_end_sentence(const trace::Trace& trace);

/// The rows from `begin` up to `end`.
struct RowRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct Rows {
    std::size_t count = 0;
    /// A row of no lines stays with the one before it.
    std::function<std::size_t(std::size_t)> lines_of;
    std::size_t lines_on_slide = 0;

    [[nodiscard]] bool fit_on_one_slide() const;
};

class Deck {
public:
    explicit Deck(Captions captions);

    /// What the captions leave for the drawing.
    [[nodiscard]] Box body() const { return body_; }
    /// Even with no rows there is one slide. `noun` is what a row is called.
    [[nodiscard]] Picture draw(const Rows& rows, std::string_view noun,
                               const std::function<void(Canvas&, RowRange)>& draw_body) const;

private:
    Canvas frame_;
    Box body_;
};

} // namespace tracecmp::views::pictures
