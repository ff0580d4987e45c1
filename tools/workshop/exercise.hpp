// An exercise is a C++ file that must come to behave as an effect of the catalog does. Its text,
// hints and solution are files under docs/workshop/; this says how it is judged.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coroutines/engine/vector3.hpp"
#include "tools/toolchain/cpp_compiler.hpp"
#include "tools/trace/scenario.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::workshop {

/// What must be right besides the scene, the log and the lifetime.
enum class Also : std::uint8_t {
    nothing,
    fields,     ///< The state and the fields after every step are the reference's.
    no_garbage, ///< Nothing is allocated after frame 1.
};

/// One run of the learner's file beside the reference.
struct Trial {
    trace::Scenario scenario;
    Also also = Also::nothing;
    /// Which variant of the effect is the reference.
    std::string variant = "lowered";
    /// Where both objects begin, if not at zero. Only the lowered variant can be moved so.
    std::optional<engine::Vector3> position;
};

struct Exercise {
    /// Also names its file in learners' folders, so it never changes.
    std::string name;
    std::string task;
    /// In the catalog.
    std::string effect;
    std::vector<Trial> trials{Trial{}};
    /// How it must be written, where another way would dodge the task.
    std::optional<trace::Style> style;
    toolchain::Sanitize sanitize = toolchain::Sanitize::off;

    [[nodiscard]] std::string file_name() const { return name + ".cpp"; }
    [[nodiscard]] std::string_view starter() const;
    [[nodiscard]] std::string_view solution() const;
    /// From a nudge to nearly the answer.
    [[nodiscard]] std::vector<std::string> hints() const;
};

/// In the order of the course.
const std::vector<Exercise>& exercises();

/// By its name, its file, or its number from 1. Throws Trouble, with a suggestion.
const Exercise& find_exercise(std::string_view typed);

} // namespace tracecmp::workshop
