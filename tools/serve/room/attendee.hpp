#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/serve/room/checks.hpp"
#include "tools/serve/room/job_answer.hpp"
#include "tools/serve/room/work.hpp"

namespace tracecmp::serve {

/// What an attendee has done since the server started.
struct Activity {
    struct Run {
        RunNumber number = 0;
        /// For a check, the exercise's name. Otherwise empty.
        std::string exercise;
        /// For any other run, its command line.
        std::vector<std::string> args;
        /// Those that it names, or the exercise's.
        std::vector<std::string> files;
        /// Empty if nothing went wrong.
        std::string error;
        std::optional<SourceLine> error_line;
    };
    std::optional<std::chrono::steady_clock::time_point> last_seen;
    std::optional<Run> last_run;
};

/// Someone who has a folder in the class. For any number of threads.
class Attendee {
public:
    Attendee(std::string folder_name, std::string given_name, workshop::Folder folder,
             std::filesystem::path record_of_checks)
        : id{std::move(folder_name)}, name{std::move(given_name)}, work{std::move(folder)},
          checks{std::move(record_of_checks), work} {}

    const std::string id;
    const std::string name;
    Work work;
    Checks checks;

    void note_visit() {
        const std::scoped_lock lock{mutex_};
        activity_.last_seen = std::chrono::steady_clock::now();
    }
    RunNumber next_run_number() { return ++runs_; }
    void note_run(Activity::Run run) {
        const std::scoped_lock lock{mutex_};
        if (!activity_.last_run || activity_.last_run->number < run.number)
            activity_.last_run = std::move(run);
    }
    [[nodiscard]] Activity activity() const {
        const std::scoped_lock lock{mutex_};
        return activity_;
    }

private:
    mutable std::mutex mutex_;
    Activity activity_;
    std::atomic<RunNumber> runs_ = 0;
};

} // namespace tracecmp::serve
