#include "tools/toolchain/preprocessed.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <vector>

#include "tools/source/cpp_file.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::toolchain {
namespace {

/// The text from one line marker to the next.
struct Stretch {
    int first_line = 0;
    std::string_view text;
};

/// The index of the line break before the next marker. A raw string may have a line such as "#
/// Usage".
std::size_t before_next_marker(std::string_view text, std::size_t from) {
    for (std::size_t at = text.find("\n# ", from); at != std::string_view::npos;
         at = text.find("\n# ", at + 1)) {
        const std::size_t after_number = text.find_first_not_of("0123456789", at + 3);
        if (after_number > at + 3 &&
            text.substr(std::min(after_number, text.size())).starts_with(" \""))
            return at;
    }
    return text.size() - 1;
}

std::map<std::string, std::vector<Stretch>> stretches_by_file(std::string_view preprocessed) {
    std::map<std::string, std::vector<Stretch>> files;
    for (std::string_view rest = preprocessed; rest.starts_with("# ");) {
        const std::size_t text_start = std::min(rest.find('\n'), rest.size() - 1) + 1;
        const std::size_t end = before_next_marker(rest, text_start - 1) + 1;
        int line = 0;
        std::string file;
        std::istringstream{std::string{rest.substr(2, text_start - 2)}} >> line >>
            std::quoted(file);
        files[file].push_back({line, rest.substr(text_start, end - text_start)});
        rest.remove_prefix(end);
    }
    return files;
}

bool has_coroutine_keyword(const Stretch& stretch) {
    return stretch.text.contains("co_await") || stretch.text.contains("co_yield") ||
           stretch.text.contains("co_return");
}

std::string text_of(const std::vector<Stretch>& stretches) {
    std::string text;
    std::ptrdiff_t line = 1;
    for (const Stretch& stretch : stretches) {
        const std::string_view code =
            stretch.text.substr(0, stretch.text.find_last_not_of('\n') + 1);
        if (trimmed(code).empty()) continue;
        for (; line < stretch.first_line; ++line) text += '\n';
        text += code;
        line += std::ranges::count(code, '\n');
    }
    return text;
}

} // namespace

std::map<std::string, std::string> files_with_coroutines(std::string_view preprocessed,
                                                         std::string_view main_file) {
    std::map<std::string, std::string> texts;
    for (const auto& [file, stretches] : stretches_by_file(preprocessed)) {
        if (file == main_file || std::ranges::any_of(stretches, has_coroutine_keyword))
            texts[file] = text_of(stretches);
    }
    return texts;
}

bool declares_main(std::string_view preprocessed) {
    for (const auto& [file, stretches] : stretches_by_file(preprocessed)) {
        for (const Stretch& stretch : stretches) {
            if (stretch.text.contains("main") && source::has_main(stretch.text)) return true;
        }
    }
    return false;
}

} // namespace tracecmp::toolchain
