#include "tools/views/html/markup.hpp"

#include "tools/support/embedded.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::views {

// Only a `<` can end a script element or open a comment in it. JSON has one only inside a string,
// where its escape means the same.
std::string safe_in_script(std::string json) {
    replace_all(json, "<", "\\u003c");
    return json;
}

std::string filled_template(const std::filesystem::path& path,
                            const std::map<std::string, std::string>& parts) {
    const auto file = [](const std::filesystem::path& name) {
        return embedded_file(("tools/views/html" / name).lexically_normal().string());
    };
    std::string page;
    std::string_view rest = file(path);
    while (rest.contains("{{")) {
        const std::size_t open = rest.find("{{");
        const std::size_t close = rest.find("}}", open);
        const std::string name{rest.substr(open + 2, close - open - 2)};
        page += rest.substr(0, open);
        page += parts.contains(name) ? parts.at(name) : file(path.parent_path() / name);
        rest.remove_prefix(close + 2);
    }
    page += rest;
    return page;
}

} // namespace tracecmp::views
