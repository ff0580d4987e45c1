#include "tools/workshop/warm_ups.hpp"

#include <algorithm>

#include "tools/process/cache.hpp"

namespace tracecmp::workshop {

std::vector<jobs::WarmUp> warm_ups_of(const Course& course) {
    // Every copy of a course has the same path in the cache, and so the same warm-ups.
    const std::string place = process::unpacked(course.files.texts);
    std::vector<jobs::WarmUp> warm_ups;
    for (const Exercise& exercise : course.exercises) {
        const std::string file = exercise.file_name();
        const auto checks_it = [file](const jobs::SandboxJob& job) {
            return std::ranges::contains(job.arguments, "workshop") &&
                   std::ranges::contains(job.arguments, file);
        };
        // The solution gets through every trial. The starter needs what explains a mistake.
        for (const std::string& text : {exercise.solution, exercise.starter}) {
            warm_ups.push_back(
                {{{{file, text}}, {"workshop", "check", file, "--course", place}}, checks_it});
        }
    }
    return warm_ups;
}

} // namespace tracecmp::workshop
