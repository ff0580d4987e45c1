// The files that the watched program was compiled from: what each is called in an event, and
// whether it is the user's or a library's. The parent says which are the user's.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "tools/source/coroutine_body.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::protocol {

struct SourceFile {
    /// Empty for the file that the user named. The user's other files go by their paths from that
    /// one's folder, and a library's headers as they are included: "tiny/lazy.hpp".
    std::string name;
    std::filesystem::path path;
    bool is_own = false;
    /// Null if it has no coroutine, or was not compiled by tracecmp.
    std::unique_ptr<source::CoroutineText> text;
};

class SourceFiles {
public:
    /// `request` is what cpp_launch() of tools/subjects wrote.
    explicit SourceFiles(trace::Json request) : request_(std::move(request)) {}

    /// Takes a path as the debug information has it. The answer lasts as long as this object.
    const SourceFile& at(std::string_view path);

private:
    [[nodiscard]] std::string name_in_library(const std::filesystem::path& path) const;

    trace::Json request_;
    std::map<std::string, SourceFile, std::less<>> files_;
};

} // namespace tracecmp::protocol
