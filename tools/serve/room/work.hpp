// One attendee's workshop folder, as the page edits it. No text that it has held is dropped, except
// by a save from a page that had that text in its editor. Any other goes to backups/ first.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/workshop/folder.hpp"

namespace tracecmp::serve {

struct WorkFile {
    std::string text;
    /// The fingerprint of the file's bytes.
    std::string revision;
};

/// Empty if it is not there, or is not text.
std::optional<WorkFile> read_work_file(const std::filesystem::path& file);

struct Saved {
    std::string revision;
    /// If a text was there that the saving page had not seen: where it has gone, and that text.
    std::optional<std::string> backup;
    std::optional<std::string> replaced;
};

/// For any number of threads. A path is one from the workshop's folder. Each function throws a
/// Refusal for a path that is no file of the attendee's own, or for passing a limit.
class Work {
public:
    explicit Work(workshop::Folder folder) : folder_{std::move(folder)} {}

    [[nodiscard]] const workshop::Folder& folder() const { return folder_; }

    [[nodiscard]] std::optional<WorkFile> file(const std::string& path) const;
    /// The exercise's file, and the headers that it needs.
    [[nodiscard]] std::map<std::string, WorkFile>
    attempt_at(const workshop::Exercise& exercise) const;
    /// Those that the page shows.
    [[nodiscard]] std::map<std::string, WorkFile> files() const;
    /// The bytes of every file, for a download.
    [[nodiscard]] std::map<std::string, std::string> everything() const;

    /// `base` is the revision that was edited. It is empty for a file that is meant to be new.
    Saved save(const std::string& path, const std::string& text,
               const std::optional<std::string>& base);
    /// Gives the backup's path.
    std::string remove(const std::string& path);
    Saved reset(const workshop::Exercise& exercise);
    std::vector<std::string> reveal_hint(const workshop::Exercise& exercise);

private:
    [[nodiscard]] std::vector<std::string> all_paths() const;
    void check_space_for(std::size_t bytes) const;
    void check_new_path(const std::string& path) const;
    [[nodiscard]] std::string back_up(const std::string& path, const std::string& bytes) const;

    workshop::Folder folder_;
    mutable std::mutex mutex_;
};

} // namespace tracecmp::serve
