// An exercise is a file that a learner must bring to behave as a reference does. It is data: a
// starter, a solution, hints, and a YAML file. docs/reference/courses.md has that file's keys.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/jobs/request.hpp"
#include "tools/source/lexer.hpp"
#include "tools/workshop/course_files.hpp"

namespace tracecmp::workshop {

/// How an answer must be written, where another way would dodge the task.
enum class WrittenAs : std::uint8_t {
    state_machine, ///< With no coroutine of the compiler's.
    // For C++.
    coroutine,
    generator,
    awaitable,
    own_type,
    // For C#.
    iterator,
    async,
};

/// One run of the learner's file beside the reference, and what must hold in it. They must always
/// do the same.
struct Trial {
    /// How both are compiled, run and compared. It has no operands.
    jobs::RunRequest request;
    /// The effect of the catalog that is the reference. Without one, the solution is.
    std::optional<std::string> effect;
    std::string variant;

    /// Whether the state and the fields after every step must be the reference's.
    bool checks_fields = false;
    /// For an effect or a script it holds after frame 1, and for a program over the whole run.
    trace::Budget budget;
    std::optional<std::int64_t> most_frame_bytes;
    bool forbids_mistakes = false;
    /// Otherwise an exception in the solution is taken for a slip of its author's.
    bool may_throw = false;

    /// The labels of the keys that name something in the file, such as a parameter or a method.
    std::vector<std::string> keys_with_names;
};

struct Exercise {
    /// Also names its file in learners' folders, so it never changes.
    std::string name;
    std::string task;
    /// Its place in the course.
    std::optional<int> number;
    source::Language language = source::Language::cpp;

    /// From the course's folder: those of all its files with the YAML first, and that of the
    /// starter.
    std::vector<std::string> paths;
    std::string starter_path;
    std::string starter;
    std::string solution;
    /// From a nudge to nearly the answer.
    std::vector<std::string> hints;

    /// At least one.
    std::vector<Trial> trials;
    std::optional<WrittenAs> written_as;
    /// Code of the starter that an answer must still have.
    std::vector<std::string> kept_code;

    [[nodiscard]] bool is_csharp() const { return language == source::Language::csharp; }
    [[nodiscard]] std::string file_name() const { return name + (is_csharp() ? ".cs" : ".cpp"); }
    /// Whether `text` has `piece`, white space and comments apart. What is under an #if does not
    /// count.
    [[nodiscard]] bool finds_code(std::string_view piece, std::string_view text) const;
};

/// Throws Trouble unless `name` is fit to name a file on any machine, and to be typed.
void check_exercise_name(const std::string& name);

/// `path` is that of its YAML file among `files`. Throws Trouble that names the file and the line.
Exercise read_exercise(const CourseFiles& files, const std::string& path);

} // namespace tracecmp::workshop
