// `report --pictures DIR`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/flag.hpp"
#include "tools/views/pictures/pictures.hpp"

namespace tracecmp::cli {

/// It refuses a DIR that is no folder at once, before anything has run.
Flags picture_flags(std::optional<std::filesystem::path>& folder);

/// Makes the folder if need be, and tells the user what was written and what was left out. It
/// replaces only files that tracecmp has drawn. If another file is in the way, it writes nothing
/// and throws Trouble.
void write_pictures(const std::filesystem::path& folder,
                    const std::vector<views::pictures::EffectPictures>& drawn);

} // namespace tracecmp::cli
