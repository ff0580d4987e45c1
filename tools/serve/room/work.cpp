#include "tools/serve/room/work.hpp"

#include <algorithm>

#include "tools/serve/room/door.hpp"
#include "tools/serve/room/durable.hpp"
#include "tools/serve/room/limits.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/fingerprint.hpp"
#include "tools/support/text.hpp"
#include "tools/workshop/own_headers.hpp"

namespace tracecmp::serve {
namespace {

bool is_attendees_own(const std::string& path) {
    return is_valid_path(path) && !workshop::Folder::keeps_for_itself(path);
}

void check_own_path(const std::string& path) {
    check_path(path);
    if (workshop::Folder::keeps_for_itself(path))
        throw Refusal{Why::forbidden, "{} begins with a name that the workshop keeps for itself",
                      path};
}

} // namespace

std::optional<WorkFile> read_work_file(const std::filesystem::path& file) {
    try {
        return WorkFile{source::read_source(file).text, fingerprint({read_file(file)})};
    } catch (const Trouble&) {
        return std::nullopt;
    }
}

std::vector<std::string> Work::all_paths() const {
    std::vector<std::string> paths;
    for (std::filesystem::recursive_directory_iterator entry{folder_.path()}, end; entry != end;
         ++entry) {
        // A hidden file is a save that is under way, or one that was cut short.
        if (entry->path().filename().native().starts_with('.'))
            entry.disable_recursion_pending();
        else if (!entry->is_symlink() && entry->is_regular_file())
            paths.push_back(entry->path().lexically_relative(folder_.path()));
    }
    return paths;
}

std::optional<WorkFile> Work::file(const std::string& path) const {
    const std::scoped_lock lock{mutex_};
    return read_work_file(folder_.path() / path);
}

std::map<std::string, WorkFile> Work::attempt_at(const workshop::Exercise& exercise) const {
    const std::scoped_lock lock{mutex_};
    const std::string name = exercise.file_name();
    const std::optional<WorkFile> attempt = read_work_file(folder_.file_of(exercise));
    if (!attempt) throw Refusal{Why::not_found, "{} is missing: a reset brings it back", name};
    std::map<std::string, WorkFile> files{{name, *attempt}};
    for (const std::string& path : workshop::own_headers_of(folder_.file_of(exercise))) {
        if (auto header = read_work_file(folder_.path() / path)) files[path] = std::move(*header);
    }
    if (files.size() > limits::job_files)
        throw Refusal{Why::too_large, "a job has at most {} files", limits::job_files};
    return files;
}

std::map<std::string, WorkFile> Work::files() const {
    const std::scoped_lock lock{mutex_};
    std::map<std::string, WorkFile> files;
    for (const std::string& path : all_paths()) {
        if (!is_attendees_own(path)) continue;
        if (auto found = read_work_file(folder_.path() / path))
            files.emplace(path, std::move(*found));
    }
    return files;
}

std::map<std::string, std::string> Work::everything() const {
    const std::scoped_lock lock{mutex_};
    std::map<std::string, std::string> files;
    for (const std::string& path : all_paths()) {
        // It has this machine's paths. tracecmp writes it anew wherever the folder is used.
        if (path != "compile_flags.txt") files[path] = read_file(folder_.path() / path);
    }
    return files;
}

void Work::check_space_for(std::size_t bytes) const {
    for (const std::string& path : all_paths()) {
        if (!path.starts_with("material/"))
            bytes += limits::on_disk(file_size(folder_.path() / path));
    }
    if (bytes > limits::work_bytes) {
        throw Refusal{Why::too_large,
                      "your folder is full, with {} MiB of files and backups: ask the instructor "
                      "to empty its backups/",
                      limits::work_bytes / limits::mebibyte};
    }
}

void Work::check_new_path(const std::string& path) const {
    const std::vector<std::string> paths = all_paths();
    if (std::cmp_greater_equal(std::ranges::count_if(paths, is_attendees_own), limits::work_files))
        throw Refusal{Why::too_large, "a folder has at most {} files: delete one",
                      limits::work_files};
    const auto is_in_the_way = [&](const std::string& it) { return path.starts_with(it + '/'); };
    if (const auto file = std::ranges::find_if(paths, is_in_the_way); file != paths.end())
        throw Refusal{Why::conflict, "{} is a file, and so cannot be a folder", *file};
    const auto twin = std::ranges::find(paths, in_lower_case(path), in_lower_case);
    if (twin != paths.end()) {
        throw Refusal{Why::conflict,
                      "you have {}, and on Windows or a Mac {} would be the same file", *twin,
                      path};
    }
}

std::string Work::back_up(const std::string& path, const std::string& bytes) const {
    const std::filesystem::path backup = folder_.next_backup_of(path);
    write_durably(backup, bytes);
    return backup.lexically_relative(folder_.path());
}

Saved Work::save(const std::string& path, const std::string& text,
                 const std::optional<std::string>& base) {
    check_own_path(path);
    check_file(path, text);
    const std::scoped_lock lock{mutex_};
    const std::filesystem::path file = folder_.path() / path;
    Saved saved{fingerprint({text})};
    if (!exists(file)) {
        check_new_path(path);
        check_space_for(text.size());
    } else if (const std::string old = read_file(file); old != text) {
        const bool has_unseen_text = base != fingerprint({old});
        if (has_unseen_text || text.size() > limits::on_disk(old.size()))
            check_space_for(text.size());
        if (has_unseen_text) {
            saved.backup = back_up(path, old);
            saved.replaced = read_work_file(file).value_or(WorkFile{}).text;
        }
    }
    write_durably(file, text);
    return saved;
}

std::string Work::remove(const std::string& path) {
    check_own_path(path);
    if (std::ranges::contains(folder_.course().exercises, path, &workshop::Exercise::file_name))
        throw Refusal{Why::forbidden, "{} is an exercise: reset it to start again", path};
    const std::scoped_lock lock{mutex_};
    const std::filesystem::path file = folder_.path() / path;
    if (!exists(file)) throw Refusal{Why::not_found, "you have no file {}", path};
    std::string backup = back_up(path, read_file(file));
    std::filesystem::remove(file);
    // Folders that it leaves empty go too. remove() refuses any other.
    std::error_code not_empty;
    for (auto above = file.parent_path(); std::filesystem::remove(above, not_empty);)
        above = above.parent_path();
    return backup;
}

Saved Work::reset(const workshop::Exercise& exercise) {
    return save(exercise.file_name(), exercise.starter, std::nullopt);
}

std::vector<std::string> Work::reveal_hint(const workshop::Exercise& exercise) {
    const std::scoped_lock lock{mutex_};
    return folder_.reveal_hint(exercise);
}

} // namespace tracecmp::serve
