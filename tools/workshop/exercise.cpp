#include "tools/workshop/exercise.hpp"

#include <filesystem>
#include <ranges>

#include "tools/support/embedded.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::workshop {
namespace {

using toolchain::Sanitize;
using trace::Style;

/// Stopping a generator runs its destructors, which is what Dispose must do for finally blocks.
Trial disposed_in_frame(int frame) { return {{.stop_at = frame}, Also::nothing, "generator"}; }

} // namespace

const std::vector<Exercise>& exercises() {
    static const std::vector<Exercise> table{
        {.name = "lower_counter",
         .task = "Lower Counter by hand",
         .effect = "Counter",
         .trials = {{.also = Also::fields}},
         .style = Style::lowered},
        {.name = "lower_fade",
         .task = "Lower a loop",
         .effect = "Fade",
         .trials = {{.also = Also::fields}},
         .style = Style::lowered},
        {.name = "lower_time_warp",
         .task = "Lower a sequence of loops",
         .effect = "TimeWarp",
         .trials = {{}, {.also = Also::fields}},
         .style = Style::lowered},
        {.name = "hoist_local",
         .task = "Repair a machine that forgets a local",
         .effect = "Shake",
         // At zero alone, an origin that is never assigned would pass.
         .trials = {{}, {.also = Also::fields, .position = engine::Vector3{2.0f, 0.0f, 0.0f}}},
         .style = Style::lowered},
        {.name = "heartbeat_garbage",
         .task = "Remove the garbage from a heartbeat",
         .effect = "Heartbeat",
         .trials = {{.also = Also::no_garbage},
                    {{.parameters = {{"period", "0.25"}}}, Also::no_garbage}},
         .style = Style::lowered},
        {.name = "functor_to_generator",
         .task = "Turn a functor into a generator",
         .effect = "TimeWarp",
         .style = Style::generator},
        {.name = "runner_steps_twice",
         .task = "Repair a runner that steps twice",
         .effect = "TimeWarp",
         .style = Style::other},
        {.name = "dangling_reference",
         .task = "Repair a dangling reference parameter",
         .effect = "Typewriter",
         .trials = {{}, {{.parameters = {{"name", "Ada"}, {"message", "Hello, Ada!"}}}}},
         .sanitize = Sanitize::on},
        {.name = "dangling_capture",
         .task = "Repair a dangling lambda capture",
         .effect = "Countdown",
         .trials = {{}, {{.parameters = {{"beats", "2"}}}}},
         .sanitize = Sanitize::on},
        {.name = "next_frame_awaiter",
         .task = "Write a next-frame awaiter",
         .effect = "Fade",
         .style = Style::awaitable},
        {.name = "promise_type",
         .task = "Write a promise type",
         .effect = "Misfire",
         .style = Style::other,
         .sanitize = Sanitize::on},
        {.name = "lower_finally",
         .task = "Lower try and finally",
         .effect = "Shield",
         .trials = {{.also = Also::fields},
                    disposed_in_frame(2),
                    disposed_in_frame(3),
                    disposed_in_frame(4)},
         .style = Style::lowered},
    };
    return table;
}

std::string_view Exercise::starter() const {
    return embedded_file("docs/workshop/exercises/" + file_name());
}

std::string_view Exercise::solution() const {
    return embedded_file("docs/workshop/solutions/" + file_name());
}

std::vector<std::string> Exercise::hints() const {
    const std::string_view text = embedded_file(fmt::format("docs/workshop/hints/{}.txt", name));
    return lines_in(text) | std::ranges::to<std::vector<std::string>>();
}

const Exercise& find_exercise(std::string_view typed) {
    const std::string wanted =
        typed.ends_with(".cpp") ? std::filesystem::path{typed}.stem().string() : std::string{typed};
    std::vector<std::string> names;
    for (const Exercise& exercise : exercises()) {
        names.push_back(exercise.name);
        if (same_name(wanted, exercise.name) || wanted == std::to_string(names.size()))
            return exercise;
    }
    throw Trouble{"there is no exercise '{}': {}", typed,
                  suggestion(wanted, names, "`tracecmp workshop list` shows them all")};
}

} // namespace tracecmp::workshop
