#include "tools/toolchain/elisions.hpp"

#include <algorithm>
#include <charconv>

#include "tools/support/short_names.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::toolchain {
namespace {

/// "_Z3fibIiE4TaskT_" is "Task fib<int>(int)", and gives "fib".
std::string function_named_by(std::string_view symbol) {
    const std::string signature = demangled(std::string{symbol.substr(0, symbol.find('.'))});
    if (signature.contains("::operator()")) return "lambda";
    std::string name;
    int open_angles = 0;
    for (const char character : short_names(signature)) {
        if (character == '<' || character == '>') {
            open_angles += character == '<' ? 1 : -1;
        } else if (open_angles == 0 && character == '(') {
            break;
        } else if (open_angles == 0) {
            name += character;
        }
    }
    return name.substr(name.find_last_of(": ") + 1);
}

} // namespace

std::vector<trace::Elision> elisions_in(std::string_view messages) {
    // a.cpp:33:1: remark: '_Z5outerv' elided in 'main' (frame_size=48, align=8) [-Rpass=coro-elide]
    constexpr std::string_view size_mark = "frame_size=";
    std::vector<trace::Elision> elisions;
    for (const std::string_view line : lines_in(messages)) {
        const std::size_t remark = line.find(": remark: '");
        if (remark == std::string_view::npos) continue;
        const std::vector<std::string_view> parts = split_list(line.substr(remark), '\'');
        if (parts.size() != 5 || parts[2] != "elided in") continue;

        trace::Elision elision{function_named_by(parts[1]), function_named_by(parts[3])};
        if (const std::size_t size = parts[4].find(size_mark); size != std::string_view::npos)
            std::from_chars(parts[4].begin() + size + size_mark.size(), parts[4].end(),
                            elision.bytes);
        if (!std::ranges::contains(elisions, elision)) elisions.push_back(std::move(elision));
    }
    return elisions;
}

} // namespace tracecmp::toolchain
