#include "tools/cli/starter/starter.hpp"

#include <algorithm>
#include <cctype>

#include "tools/support/embedded.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::starter {
namespace {

constexpr std::size_t longest_name = 60;

/// A class of one of these names would hide what the script uses.
constexpr std::string_view taken_in_csharp =
    " IEnumerator Mathf MonoBehaviour Run Start System Time UnityEngine Vector3 WaitForSeconds ";

/// What the ports' namespaces already have.
constexpr std::string_view taken_in_cpp =
    " end_of_frame fixed_update make mathf next_frame realtime_seconds seconds until ";

std::string class_name(std::string name) {
    std::ranges::replace(name, '-', '_');
    const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (name.empty() || name.size() > longest_name || !std::ranges::all_of(name, is_letter) ||
        std::isalpha(static_cast<unsigned char>(name.front())) == 0) {
        throw Trouble{"'{}' cannot name a class: use a letter and then up to {} letters or digits, "
                      "as in Wobble",
                      name, longest_name - 1};
    }
    name = pascal_case(name);
    if (has_word(taken_in_csharp, name))
        throw Trouble{"{0} is a name that the script needs for something else; try {0}Effect",
                      name};
    return name;
}

} // namespace

std::vector<NewFile> files_for(const std::string& name) {
    const std::string script = class_name(name);
    const std::string stem = snake_case(script);
    const auto filled = [&](const std::string& file) {
        std::string text{embedded_file("tools/cli/starter/templates/" + file + ".in")};
        replace_all(text, "@Name@", script);
        replace_all(text, "@name@",
                    is_cpp_keyword(stem) || has_word(taken_in_cpp, stem) ? stem + '_' : stem);
        return text;
    };

    std::vector<NewFile> files{{script + ".cs", filled("Script.cs")}};
    for (const std::string port : {"lowered.cpp", "generator.cpp", "awaitable.cpp"})
        files.push_back({fmt::format("{}_{}", stem, port), filled(port)});
    return files;
}

} // namespace tracecmp::starter
