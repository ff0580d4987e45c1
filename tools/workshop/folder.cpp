#include "tools/workshop/folder.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/ranges.h>

#include "tools/source/user_file.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::workshop {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view marker_name = "workshop.version";
constexpr int layout_version = 1;

/// Even a broken link counts: it is something of the learner's.
bool is_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

std::string text_of(const fs::path& path) { return source::read_source(path).text; }

void make_folder(const fs::path& path) {
    if (path.empty()) return;
    std::error_code error;
    fs::create_directories(path, error);
    if (error) throw Trouble{"cannot make the folder {}: {}", path.string(), error.message()};
}

/// Says whether it wrote.
bool write_if_absent(const fs::path& path, std::string_view text) {
    if (is_taken(path)) return false;
    make_folder(path.parent_path());
    write_file(path, text);
    return true;
}

} // namespace

Folder Folder::create(const fs::path& path) {
    write_if_absent(path / marker_name, fmt::format("{}\n", layout_version));
    return open(path);
}

Folder Folder::open(const fs::path& path) {
    const fs::path marker = path / marker_name;
    int version = 0;
    std::istringstream{text_of(marker)} >> version;
    if (version < 1) {
        throw Trouble{"{} is damaged: it should hold the number {}", marker.string(),
                      layout_version};
    }
    if (version > layout_version) {
        throw Trouble{"{} says {}, and this tracecmp opens workshops up to version {}: upgrade it",
                      marker.string(), version, layout_version};
    }
    return Folder{path};
}

Folder Folder::around_here() {
    fs::path way_up;
    for (fs::path folder = fs::current_path();; folder = folder.parent_path(), way_up /= "..") {
        if (is_taken(folder / marker_name)) return open(way_up);
        if (folder == folder.root_path()) break;
    }
    throw Trouble{"this folder is not a workshop: go to yours, or make one with "
                  "`tracecmp workshop init DIR`"};
}

int Folder::fill() const {
    int written = 0;
    for (const auto& [path, text] : embedded_files()) {
        const fs::path source{path};
        const bool is_example = source.parent_path() == "docs/workshop/examples";
        if (!is_example && source.parent_path() != "docs/workshop/exercises") continue;
        const fs::path folder = is_example ? path_ / "examples" : path_;
        if (write_if_absent(folder / source.filename(), text)) ++written;
    }
    return written;
}

void Folder::refresh_editor_flags() const {
    const fs::path file = path_ / "compile_flags.txt";
    const std::vector<std::string> flags = toolchain::editor_flags();
    if (is_taken(file)) {
        const std::string old = text_of(file);
        const bool ours = old.contains("tools/entry/entry.hpp");
        const auto is_there = [&](const std::string& flag) { return old.contains(flag + '\n'); };
        if (!ours || std::ranges::all_of(flags, is_there)) return;
    }
    write_file(file, fmt::format("{}\n", fmt::join(flags, "\n")));
}

fs::path Folder::file_of(const Exercise& exercise) const { return path_ / exercise.file_name(); }

bool Folder::is_missing(const Exercise& exercise) const { return !is_taken(file_of(exercise)); }

bool Folder::is_untouched(const Exercise& exercise) const {
    try {
        return text_of(file_of(exercise)) == exercise.starter();
    } catch (const Trouble&) {
        return false; // Whatever it is, it is not the starter. Judging it says more.
    }
}

std::vector<std::string> Folder::reveal_hint(const Exercise& exercise) const {
    const fs::path record = path_ / "hints" / (exercise.name + ".txt");
    const std::string so_far = is_taken(record) ? text_of(record) : "";
    std::vector<std::string> hints = exercise.hints();
    for (std::size_t number = 1; number <= hints.size(); ++number) {
        const std::string label = fmt::format("Hint {}: ", number);
        if (so_far.contains(label)) continue;
        hints.resize(number);
        make_folder(record.parent_path());
        write_file(record, fmt::format("{}{}{}\n", so_far, label, hints.back()));
    }
    return hints;
}

std::optional<fs::path> Folder::reset(const Exercise& exercise) const {
    if (is_untouched(exercise) || write_if_absent(file_of(exercise), exercise.starter())) return {};

    fs::path backup;
    for (int number = 1; backup.empty() || is_taken(backup); ++number)
        backup = path_ / "backups" / fmt::format("{}.{}.cpp", exercise.name, number);
    make_folder(backup.parent_path());

    std::error_code error;
    fs::rename(file_of(exercise), backup, error);
    if (error) throw Trouble{"cannot write {}: {}", backup.string(), error.message()};
    write_file(file_of(exercise), exercise.starter());
    return backup;
}

} // namespace tracecmp::workshop
