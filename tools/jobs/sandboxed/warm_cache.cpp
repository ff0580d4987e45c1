#include "tools/jobs/sandboxed/warm_cache.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "tools/process/cache.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::jobs {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t warm_up_logs_kept = 400;

/// Enough to build the plugin for Clang on a slow machine, whatever the caps of jobs are.
constexpr process::Caps warm_up_caps{
    .time = std::chrono::minutes{15}, .memory_bytes = std::size_t{8} << 30U, .processes = 4096};

/// It changes with the program, the toolchains and the warm-up.
std::string key_of(const process::SandboxLaunch& warm_up) {
    std::string key = fmt::format("{}{}", warm_up.arguments, warm_up.files);
    for (const fs::path& path : warm_up.view.readable) {
        const auto saved = is_directory(path) ? FileStamp::Time{} : stamp_of(path).changed;
        key += fmt::format("{} {}\n", path.string(), saved.time_since_epoch().count());
    }
    return key;
}

/// Requests are left out. They are quick to make, and are soon pruned.
std::vector<fs::path> folders_in_log(const fs::path& log) {
    const std::string text = exists(log) ? read_file(log) : "";
    std::set<fs::path> folders;
    for (const std::string_view line : lines_in(text)) {
        if (!line.starts_with("requests/")) folders.insert(process::cache_root() / line);
    }
    return {folders.begin(), folders.end()};
}

void write_log(const fs::path& log, const std::vector<fs::path>& folders) {
    std::string text;
    for (const fs::path& folder : folders)
        text += folder.lexically_relative(process::cache_root()).string() + '\n';
    write_file(log, text);
}

Warmth run_warm_up(process::SandboxLaunch launch, const fs::path& log,
                   const std::stop_token& stop) {
    launch.caps = warm_up_caps;
    launch.view.writable.push_back(process::cache_root());
    for (const char* limit :
         {"TRACECMP_FRAME_SECONDS", "TRACECMP_MEMORY_MIB", "TRACECMP_RUNAWAY_SECONDS"})
        launch.environment.erase(limit);
    launch.environment[process::cache_log_variable] = log;

    const process::SandboxExit exit = process::run_in_sandbox(launch, stop);
    Warmth warmth{folders_in_log(log)};
    // A starter may not compile. An empty folder is one that a job may have to write to.
    std::erase_if(warmth.folders, [](const fs::path& it) { return !exists(it) || is_empty(it); });
    if (exit.cap) {
        warmth.failure = explain(*exit.cap, launch.caps);
    } else if (exit.status > 1) {
        warmth.failure =
            fmt::format("status {}: {}", exit.status,
                        trimmed(exit.err.empty() ? exit.out : exit.err).substr(0, 300));
    }
    return warmth;
}

/// Marks it as used, so that it is not pruned for an hour. Says whether it is still there.
bool keep_fresh(const fs::path& folder) {
    std::error_code error;
    last_write_time(folder, fs::file_time_type::clock::now(), error);
    return !error;
}

} // namespace

Warmth WarmCache::warmed_by(const process::SandboxLaunch& warm_up, const std::stop_token& stop) {
    Warmth warmth;
    try {
        const std::string key = key_of(warm_up);
        process::with_lock({key}, [&] { warmth = find_or_run(key, warm_up, stop); });
    } catch (const std::runtime_error& trouble) {
        warmth.failure = trouble.what(); // With a full disk, say. A job can still do it all itself.
    }
    return warmth;
}

Warmth WarmCache::find_or_run(const std::string& key, const process::SandboxLaunch& warm_up,
                              const std::stop_token& stop) {
    if (const std::scoped_lock lock{mutex_}; failed_.contains(key)) return failed_[key];
    const fs::path kept_log = process::cached_folder("warm", {key}) / "log";
    if (exists(kept_log)) {
        Warmth warmth{folders_in_log(kept_log)};
        if (std::ranges::all_of(warmth.folders, keep_fresh)) return warmth;
    }

    Warmth warmth;
    process::with_scratch_folder("warm", [&](const fs::path& scratch) {
        warmth = run_warm_up(warm_up, scratch / "log", stop);
    });
    if (warmth.failure.empty()) {
        write_log(kept_log, warmth.folders);
        process::prune_cache("warm", warm_up_logs_kept);
    } else if (!stop.stop_requested()) {
        const std::scoped_lock lock{mutex_};
        failed_[key] = warmth;
    }
    return warmth;
}

} // namespace tracecmp::jobs
