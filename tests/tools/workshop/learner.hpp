// A learner with a new workshop folder, who runs the real program in it.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

#include "tests/support/folder.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/files.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::testing {

inline const workshop::Course& shipped_course() {
    static const workshop::Course course = workshop::open_course();
    return course;
}

class Learner {
public:
    Learner() { REQUIRE(tracecmp({"workshop", "init", folder}).status == 0); }

    /// Wide, so that no sentence is wrapped.
    [[nodiscard]] Ran types(Words words) const {
        words.insert(words.begin(), {"workshop", "--width", "400"});
        return tracecmp(words, {.folder = folder});
    }

    void writes(const std::string& file, std::string_view text) const {
        write_file(folder / file, text);
    }
    [[nodiscard]] std::string reads(const std::string& file) const {
        return read_file(folder / file);
    }

    process::ScratchFolder home;
    std::filesystem::path folder = home.path() / "my workshop";
};

/// The exercise's solution, with one piece of it replaced.
inline std::string solution_with(const std::string& name, const std::string& piece,
                                 const std::string& replacement) {
    std::string text = shipped_course().exercise(name).solution;
    REQUIRE(text.contains(piece));
    return text.replace(text.find(piece), piece.size(), replacement);
}

} // namespace tracecmp::testing
