#include "tools/workshop/own_headers.hpp"

#include <algorithm>

#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/workshop/folder.hpp"

namespace tracecmp::workshop {

std::vector<std::string> own_headers_of(const std::filesystem::path& attempt) {
    const std::filesystem::path top = absolute(attempt).parent_path();
    std::vector<std::filesystem::path> unused;
    for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator{top}) {
        const std::filesystem::path path = file.lexically_relative(top);
        if (has_word(" .h .hh .hpp ", in_lower_case(path.extension().native())) &&
            !Folder::keeps_for_itself(path) && is_regular_file(symlink_status(file)))
            unused.push_back(path);
    }
    std::ranges::sort(unused);

    std::vector<std::string> needed;
    for (std::size_t next = 0; next <= needed.size(); ++next) {
        const std::string text = read_file(next == 0 ? attempt : top / needed[next - 1]);
        std::erase_if(unused, [&](const std::filesystem::path& header) {
            const bool is_named = text.contains(header.filename().native());
            if (is_named) needed.push_back(header);
            return is_named;
        });
    }
    return needed;
}

} // namespace tracecmp::workshop
