// How far an attendee is. A verdict is kept with the revision that it was of, so that a file that
// has changed since is never shown as solved.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "tools/serve/room/json.hpp"
#include "tools/serve/room/work.hpp"

namespace tracecmp::serve {

struct Check {
    std::string revision;
    /// The fingerprint of the exercise's own files, since the instructor may change those too.
    std::string exercise;
    bool solved = false;
    std::string error;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Check, revision, exercise, solved, error)

struct Progress {
    /// One of workshop::standing_words, or "edited" for a text that has not been checked.
    std::string state;
    /// That of the last check.
    std::string error;
};

/// For any number of threads.
class Checks {
public:
    /// Reads the record, if there is one.
    Checks(std::filesystem::path record, const Work& work);

    void note(const workshop::Exercise& exercise, const std::string& revision, bool is_solved,
              const std::string& error);
    [[nodiscard]] Progress progress_in(const workshop::Exercise& exercise) const;

private:
    std::filesystem::path record_;
    const Work& work_;
    mutable std::mutex mutex_;
    /// By the exercises' names.
    std::map<std::string, Check> last_;
};

} // namespace tracecmp::serve
