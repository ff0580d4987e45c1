// What a shared link leads to: files and a command line, as they were when they were shared.
#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <utility>

#include "tools/serve/room/door.hpp"

namespace tracecmp::serve {

/// For any number of threads.
class Snippets {
public:
    explicit Snippets(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// Gives an id that cannot be guessed. Throws a Refusal if `author` has shared too many.
    std::string share(const std::string& author, const Submission& snippet);
    /// Throws a Refusal if there is none.
    [[nodiscard]] Submission find(std::string_view id) const;

private:
    std::filesystem::path folder_;
    std::mutex mutex_;
};

} // namespace tracecmp::serve
