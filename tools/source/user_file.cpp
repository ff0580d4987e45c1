#include "tools/source/user_file.hpp"

#include <algorithm>
#include <optional>

#include <iconv.h>

#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::source {
namespace {

namespace fs = std::filesystem;

/// `bytes` begin with a byte order mark. Empty if they are not UTF-16 after all.
std::optional<std::string> from_utf16(std::string bytes) {
    std::string text(2 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left != 0) return std::nullopt;
    text.resize(text.size() - out_left);
    return text;
}

void unify_line_ends(std::string& text) {
    if (!text.contains('\r')) return;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] == '\n') continue;
        text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(kept);
}

} // namespace

bool is_binary(std::string_view text) {
    const auto is_control = [](unsigned char byte) {
        return byte < '\t' || (byte > '\r' && byte < 26);
    };
    const std::string_view start = text.substr(0, 4096);
    return text.contains('\0') || std::ranges::count_if(start, is_control) * 50 > std::ssize(start);
}

void check_user_file(const fs::path& path, std::size_t most_mebibytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw Trouble{"cannot read {}: {}", path.string(), error.message()};
    if (is_directory(status)) throw Trouble{"cannot read {}: it is a directory", path.string()};
    if (!is_regular_file(status))
        throw Trouble{"cannot read {}: it is not an ordinary file", path.string()};
    if (file_size(path) > most_mebibytes << 20U)
        throw Trouble{"cannot read {}: it is larger than {} MiB", path.string(), most_mebibytes};
}

trace::Source read_source(const fs::path& path, std::size_t most_mebibytes) {
    check_user_file(path, most_mebibytes);
    std::string bytes = read_file(path);
    const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    std::optional<std::string> text = is_utf16 ? from_utf16(std::move(bytes)) : std::move(bytes);
    if (!text || is_binary(*text)) {
        throw Trouble{"cannot read {}: it is a binary file, or text that must be saved as UTF-8",
                      path.string()};
    }
    if (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
    unify_line_ends(*text);
    return {path, std::move(*text)};
}

} // namespace tracecmp::source
