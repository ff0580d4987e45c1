#include "tools/record/protocol/source_files.hpp"

#include <algorithm>

#include "tools/support/files.hpp"

namespace tracecmp::protocol {

const SourceFile& SourceFiles::at(std::string_view path) {
    if (const auto known = files_.find(path); known != files_.end()) return known->second;
    SourceFile& file = files_[std::string{path}];
    std::error_code ignored;
    file.path = std::filesystem::weakly_canonical(path, ignored);

    // The compiler is told only the name of the file that the user named, and not its folder.
    const std::string main_file = request_.at("main");
    std::string key = file.path;
    if (request_.at("own").contains(key)) {
        file.name = request_["own"][key];
        file.is_own = true;
    } else if (file.path.filename() == main_file &&
               !std::ranges::contains(request_.at("parts"), trace::Json(key))) {
        file.is_own = true;
    } else {
        file.name = name_in_library(file.path);
    }
    if (file.name.empty() && file.is_own) key = main_file;
    if (request_.at("texts").contains(key))
        file.text = std::make_unique<source::CoroutineText>(request_["texts"][key]);
    return file;
}

std::string SourceFiles::name_in_library(const std::filesystem::path& path) const {
    std::string name;
    for (const std::string folder : request_.at("folders")) {
        if (!is_under(path, folder)) continue;
        const std::string within = path.lexically_relative(folder);
        if (name.empty() || within.size() < name.size()) name = within;
    }
    return name.empty() ? path.filename().string() : name;
}

} // namespace tracecmp::protocol
