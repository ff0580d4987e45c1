// The results of recent jobs, so that a room that runs a lesson's command waits for it once.
//
// They are files, so the server's memory does not grow. Each job has one slot, by its hash, and
// takes it from whichever job had it. The slot holds the whole job beside the result, so a job that
// is made to have another's hash cannot give that other a wrong result.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <utility>

#include "tools/jobs/sandboxed.hpp"

namespace tracecmp::serve {

/// For any number of threads.
class ResultCache {
public:
    /// The folder must be there, and be this object's alone.
    explicit ResultCache(std::filesystem::path folder, std::size_t slots = 1024)
        : folder_{std::move(folder)}, slots_{slots} {}

    [[nodiscard]] std::optional<jobs::SandboxResult> find(const jobs::SandboxJob& job) const;
    /// It passes over a result that is very large, or that has hit a cap.
    void keep(const jobs::SandboxJob& job, const jobs::SandboxResult& result) const;

private:
    [[nodiscard]] std::filesystem::path slot_of(const std::string& job) const;

    std::filesystem::path folder_;
    std::size_t slots_;
};

} // namespace tracecmp::serve
