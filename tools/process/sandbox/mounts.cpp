#include "tools/process/sandbox/mounts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "tools/support/files.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::process {
namespace {

namespace fs = std::filesystem;

class MountPlan {
public:
    explicit MountPlan(const std::vector<fs::path>& hidden) {
        for (const fs::path& folder : hidden) hidden_.push_back(weakly_canonical(absolute(folder)));
    }

    void show(const fs::path& path, const char* option) {
        if (std::error_code ignored; exists(path, ignored)) bind(follow(absolute(path)), option);
    }

    /// What a bound folder brings with it needs no argument of its own.
    [[nodiscard]] std::vector<std::string> arguments() const {
        std::vector<std::string> words;
        for (const auto& [path, option] : binds_) {
            if (!is_in_bound_folder(path)) words.insert(words.end(), {option, path, path});
        }
        for (const auto& [path, target] : links_) {
            if (!is_in_bound_folder(path)) words.insert(words.end(), {"--symlink", target, path});
        }
        for (const fs::path& path : folders_) words.insert(words.end(), {"--dir", path});
        return words;
    }

private:
    /// As canonical(), and it notes each link that it meets.
    fs::path follow(const fs::path& path) {
        fs::path reached;
        for (const fs::path& part : path) {
            if (part == "..") {
                folders_.insert(reached); // The way leads through it, so it has to be there.
                reached = reached.parent_path();
            } else if (!part.empty() && part != ".") {
                reached /= part;
            }
            if (is_symlink(reached)) {
                const fs::path target = links_[reached] = read_symlink(reached);
                reached = follow(reached.parent_path() / target);
            }
        }
        return reached;
    }

    /// A folder that holds a hidden one is shown piece by piece.
    void bind(const fs::path& path, const char* option) {
        const auto holds = [&](const fs::path& it) { return it != path && is_under(it, path); };
        if (std::ranges::none_of(hidden_, holds)) {
            binds_[path] = option;
            return;
        }
        for (const fs::directory_entry& entry : fs::directory_iterator{path}) {
            if (entry.is_symlink()) {
                links_[entry] = read_symlink(entry);
            } else if (!std::ranges::contains(hidden_, entry.path())) {
                bind(entry, option);
            }
        }
    }

    [[nodiscard]] bool is_in_bound_folder(fs::path path) const {
        while (path.has_relative_path()) {
            path = path.parent_path();
            if (binds_.contains(path)) return true;
        }
        return false;
    }

    std::vector<fs::path> hidden_;
    std::map<fs::path, std::string> binds_;
    std::map<fs::path, fs::path> links_;
    std::set<fs::path> folders_;
};

} // namespace

std::vector<std::string> mount_arguments(const View& view) {
    MountPlan plan{view.hidden};
    for (const fs::path& path : view.readable) plan.show(path, "--ro-bind");
    for (const fs::path& path : view.writable) plan.show(path, "--bind");
    return plan.arguments();
}

} // namespace tracecmp::process
