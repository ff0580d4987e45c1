// The four pictures of a report, as SVG files for slides. `--pictures` writes these files, and the
// page's buttons save the same ones. docs/guides/pictures.md says what each shows.
//
// canvas.hpp writes SVG, text_table.hpp sets rows of text, and deck.hpp frames a picture and splits
// it over slides. Each picture then has a file of its own.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/views/reported_effect.hpp"

namespace tracecmp::views::pictures {

/// Of more rows than so many slides hold, the first and the last are drawn, and the last slide says
/// how many are left out.
inline constexpr std::size_t most_slides = 20;

struct Picture {
    /// The text of each file. There is none if there is nothing to draw.
    std::vector<std::string> slides;
    /// What it leaves out and why, as a sentence without its full stop. Empty if it is whole.
    std::string omission;
    /// "Combo-bytes-generator-Spin". It has only ASCII letters, digits, `_` and `-`.
    std::string name;

    /// The files of a picture with several slides are numbered from 01.
    [[nodiscard]] std::string file_name(std::size_t slide) const;
};

struct EffectPictures {
    Picture timeline;
    /// For each trace.
    std::vector<Picture> sequences;
    /// For each trace, and each of its layouts.
    std::vector<std::vector<Picture>> byte_maps;
    /// For each of ReportedEffect::generated, and each of its lowerings.
    std::vector<std::vector<Picture>> states;

    [[nodiscard]] std::vector<const Picture*> all() const;
};

/// One for each effect. No two files have one name, even where case does not count.
std::vector<EffectPictures> pictures_of(const std::vector<ReportedEffect>& effects);

// The pictures, still without their names.
Picture timeline_picture(const ReportedEffect& effect);
Picture sequence_picture(const trace::Comparison& comparison, const trace::Trace& trace);
Picture byte_map_picture(const trace::Comparison& comparison, const trace::Trace& trace,
                         const trace::Layout& layout);
Picture states_picture(const lower::LoweredFile& file, const lower::Lowering& lowering);

} // namespace tracecmp::views::pictures
