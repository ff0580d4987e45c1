// The folder of a class, which `tracecmp serve` keeps. Every later release must open it.
//
//   NAME/                        An attendee's workshop folder, as folder.hpp describes it.
//   .class/version               "1". It marks the folder, and says which layout this is.
//   .class/id                    Tells this class from others that a browser has seen.
//   .class/keys.json             The class's key and the instructor's.
//   .class/instructor/           The instructor's workshop folder. Its material/ is the course.
//   .class/instructor.json       The checks of that folder.
//   .class/attendees/NAME.json   The name that the attendee gave, and their key.
//   .class/checks/NAME.json      The last check of each exercise, and the revisions that it was of.
//   .class/snippets/NAME/ID.json What a shared link leads to.
//
// The server's own files are hidden, so that DIR/* names the attendees' folders alone.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <system_error>
#include <vector>

namespace tracecmp::workshop {

struct ClassLayout {
    static constexpr int version = 1;

    std::filesystem::path top;

    [[nodiscard]] std::filesystem::path records() const { return top / ".class"; }
    [[nodiscard]] std::filesystem::path marker() const { return records() / "version"; }
    [[nodiscard]] std::filesystem::path id() const { return records() / "id"; }
    [[nodiscard]] std::filesystem::path keys() const { return records() / "keys.json"; }
    [[nodiscard]] std::filesystem::path instructor() const { return records() / "instructor"; }
    [[nodiscard]] std::filesystem::path attendees() const { return records() / "attendees"; }
    [[nodiscard]] std::filesystem::path checks() const { return records() / "checks"; }
    [[nodiscard]] std::filesystem::path snippets() const { return records() / "snippets"; }

    [[nodiscard]] bool exists() const {
        std::error_code ignored;
        return std::filesystem::exists(marker(), ignored);
    }
};

/// Whether that workshop folder is an attendee's, whose code came over the network.
inline bool is_in_class(const std::filesystem::path& folder) {
    return ClassLayout{folder / ".."}.exists();
}

/// For a class, the attendees' folders in the order of their names. For any other, just itself.
inline std::vector<std::string> workshops_at(const std::string& path) {
    const ClassLayout layout{path};
    if (!layout.exists()) return {path};
    std::set<std::string> folders;
    for (const std::filesystem::path& record :
         std::filesystem::directory_iterator{layout.attendees()}) {
        if (record.extension() == ".json") folders.insert(layout.top / record.stem());
    }
    return {folders.begin(), folders.end()};
}

} // namespace tracecmp::workshop
