#include "tools/serve/room/names.hpp"

#include <cctype>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "tools/serve/room/limits.hpp"
#include "tools/serve/room/refusal.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::serve {

std::string checked_name(std::string_view typed) {
    const std::string_view name = trimmed(typed);
    std::size_t length = 0;
    for (std::size_t at = 0; at < name.size(); at += first_code_point(name.substr(at)).bytes)
        ++length;
    if (length > limits::name_length)
        throw Refusal{Why::too_large, "a name has at most {} characters", limits::name_length};
    if (printable(name) != name)
        throw Refusal{Why::malformed, "a name cannot have a control character"};
    if (trimmed(folded_name(name)).empty()) throw Refusal{Why::malformed, "give a name"};
    return std::string{name};
}

std::string folded_name(std::string_view name) {
    // NOLINTBEGIN(*-reinterpret-cast, *EnumCastOutOfRange): the library's types for text and flags.
    constexpr auto options =
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                       UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    utf8proc_uint8_t* bytes = nullptr;
    utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes,
                 options);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner{bytes, std::free};
    return bytes == nullptr ? "" : reinterpret_cast<const char*>(bytes);
    // NOLINTEND(*-reinterpret-cast, *EnumCastOutOfRange)
}

std::string folder_name_for(std::string_view name) {
    std::string folder;
    for (const char letter : folded_name(name).substr(0, limits::name_length)) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0)
            folder += letter;
        else if (!folder.ends_with('-'))
            folder += '-';
    }
    const std::string_view words = trimmed(folder, "-");
    return words.empty() ? "attendee" : std::string{words};
}

} // namespace tracecmp::serve
