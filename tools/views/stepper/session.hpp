// Where the user is in the timeline and what they have chosen to see. Keys change it, and the
// screen is drawn from it. It knows nothing of terminals or clocks.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/views/line.hpp"
#include "tools/views/stepper/timeline.hpp"
#include "tools/views/story.hpp"

namespace tracecmp::views::stepper {

/// A variant's place on the screen.
struct Tile {
    const trace::Identity* identity = nullptr;
    /// An index into Comparison::traces. Empty for a source that was not run.
    std::optional<std::size_t> variant;
    /// Of generated code: the script whose steps it shows.
    std::optional<std::size_t> generated_from;
    /// Empty until the user has shown or hidden it.
    std::optional<bool> chosen;

    /// The digit that shows and hides it.
    [[nodiscard]] std::size_t number() const { return variant ? *variant + 1 : 0; }
};

enum class Mode : std::uint8_t { stepping, asking_frame, help, verdict };
enum class Palette : std::uint8_t { dark, light, none };

struct Panes {
    bool code = true;
    bool fields = true;
    bool stage = true;
    bool waits = true;
    bool log = true;
    bool memory = true;
    bool events = true;
};

struct Session {
    /// `original` is a source to show beside the traces, or null. Both must outlive the session.
    Session(const trace::Comparison& runs, const trace::Identity* original);

    /// Shows `code` after the variant of that name. It takes the digit of an original, which a
    /// script never has beside it, and must outlive the session too.
    void add_generated(const trace::Identity& code, const std::string& script);

    /// `key` is a character, or one of: left, right, up, down, home, end, page-up, page-down,
    /// enter, escape, backspace, tab.
    void press(std::string_view key);
    /// While playing, call this once every frame_time().
    void tick();
    [[nodiscard]] std::chrono::milliseconds frame_time() const;

    [[nodiscard]] const Moment& moment() const { return timeline[at]; }
    [[nodiscard]] const trace::Trace& trace(std::size_t variant) const {
        return comparison->traces[variant];
    }
    /// Unless the user chose, an original that was not run is shown only on a large screen.
    [[nodiscard]] bool shows(const Tile& tile) const;

    /// Of programs: the copy that `comparison` points to, which has a step for each event.
    std::shared_ptr<const trace::Comparison> by_event;
    const trace::Comparison* comparison;
    Timeline timeline;
    std::vector<Tile> tiles;
    /// For each variant. One with neither events nor printed text has no rows.
    std::vector<std::vector<StoryRow>> stories;
    Size size{80, 24};

    int at = 0;
    bool playing = false;
    int frames_per_second = 4;
    /// The variant whose stage, waits and log are shown.
    std::size_t followed = 0;
    Panes panes;
    Palette palette = Palette::dark;
    /// How many rows the user has scrolled from where the screen would be by itself.
    int scroll = 0;

    Mode mode = Mode::stepping;
    /// The digits of the frame that is being asked for.
    std::string typed;
    /// The answer to the last key, if it had nothing to do.
    std::string notice;
    bool quitting = false;
};

} // namespace tracecmp::views::stepper
