#pragma once

#include <filesystem>
#include <string_view>

namespace tracecmp::serve {

/// Once it returns, the text is on the disk. If the server or the machine stops before that, the
/// file is as it was. Its folder is made if need be. One thread at a time may write a file.
void write_durably(const std::filesystem::path& file, std::string_view text);

} // namespace tracecmp::serve
