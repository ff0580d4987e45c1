#include "tools/trace/source.hpp"

#include <algorithm>

namespace tracecmp::trace {

std::string_view Source::line(int number) const {
    std::string_view rest = text;
    for (int at = 1; at < number; ++at) {
        const std::size_t end = rest.find('\n');
        if (end == std::string_view::npos) return {};
        rest.remove_prefix(end + 1);
    }
    rest = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    return number > 0 ? rest : std::string_view{};
}

int Source::line_of(std::string_view snippet) const {
    const std::size_t at = text.find(snippet);
    if (at == std::string::npos) return 0;
    return 1 + static_cast<int>(std::ranges::count(std::string_view{text}.substr(0, at), '\n'));
}

} // namespace tracecmp::trace
