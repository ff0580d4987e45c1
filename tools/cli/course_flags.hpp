#pragma once

#include "tools/cli/flag.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::cli {

/// --course and --track.
inline Flags course_flags(workshop::CourseChoice& choice) {
    return {{"--course", "DIR", "A course's folder, or builtin for the shipped course.",
             stores(choice.place)},
            {"--track",
             "NAME",
             "Only that track of the course. The shipped one has cpp and unity, a half day each.",
             stores(choice.track),
             {},
             Words{"cpp", "unity"}}};
}

} // namespace tracecmp::cli
