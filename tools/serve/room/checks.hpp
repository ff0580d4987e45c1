// How far an attendee is. A verdict is kept with the revisions that it was of, so that a file that
// has changed since is never shown as solved.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "tools/serve/room/json.hpp"
#include "tools/serve/room/work.hpp"

namespace tracecmp::serve {

/// An attendee's runs and checks are numbered as they are asked for.
using RunNumber = std::uint64_t;

struct Check {
    /// Of each file that was judged, by its path.
    std::map<std::string, std::string> revisions;
    /// The fingerprint of the exercise's rules and solution, since the instructor may change those
    /// too.
    std::string exercise;
    bool solved = false;
    std::string error;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Check, revisions, exercise, solved, error)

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

    /// A result from the cache can overtake a job that is still running. So `run` says which
    /// request came later, and the verdict of an earlier one is dropped.
    void note(const workshop::Exercise& exercise, RunNumber run,
              const std::map<std::string, WorkFile>& files, bool is_solved,
              const std::string& error);
    [[nodiscard]] Progress progress_in(const workshop::Exercise& exercise) const;

private:
    std::filesystem::path record_;
    const Work& work_;
    mutable std::mutex mutex_;
    /// By the exercises' names.
    std::map<std::string, Check> last_;
    std::map<std::string, RunNumber> newest_run_;
};

} // namespace tracecmp::serve
