// The HTML report: one file that needs no toolchain and no network. The page is the ordinary HTML,
// CSS and JavaScript in page/. This side only turns comparisons into its data, and joins the parts.
#pragma once

#include <string>
#include <vector>

#include "tools/trace/json.hpp"
#include "tools/views/pictures/pictures.hpp"
#include "tools/views/reported_effect.hpp"

namespace tracecmp::views {

/// What pictures_of() has drawn of the effects, for the page's buttons to save. If it is empty, the
/// page has no such buttons.
using Slides = std::vector<pictures::EffectPictures>;

/// `effects` must not be empty.
std::string html_report(const std::vector<ReportedEffect>& effects, const Slides& slides);

/// The same page for another page to fill in: it has one NUL where its data goes.
std::string player_without_data();

/// The same page for a sandboxed frame beside an editor. Its parent sends it report_data() in a
/// message; page/frame.js has the protocol.
std::string player_in_frame();

// The data, each part of which has a file of its own.

/// The JSON that the page reads; page/recording.js gives its types. It is private to the page:
/// values are already words, as the terminal shows them, and what repeats is stored once.
std::string report_data(const std::vector<ReportedEffect>& effects, const Slides& slides);

/// The rows of a trace's story, with what the sequence diagram draws beside each. page/sequence.js
/// describes them. Null if the trace has no events, and is of no program that has printed.
trace::Json sequence_data(const trace::Trace& trace);

// picture_data.cpp

/// The SVG of a machine's states. Null if there are too many to draw.
trace::Json diagram_data(const lower::Lowering& lowering);
/// Gives each effect, variant, layout and machine in `data` the slides that its button saves.
void add_pictures(trace::Json& data, const Slides& slides);

/// Each divergence, with what each side did in its frame. page/divergence.js describes them.
trace::Json divergences_data(const trace::Comparison& comparison);

} // namespace tracecmp::views
