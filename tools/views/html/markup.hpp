// Putting text into HTML, so that it stays text.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace tracecmp::views {

/// For the content of a script element.
std::string safe_in_script(std::string json);

/// `path` is that of a template, from this folder. In it, {{NAME}} stands for that one of `parts`,
/// or else for the file of that name beside it. What is put in is not searched again, so braces in
/// anyone's text mean nothing.
std::string filled_template(const std::filesystem::path& path,
                            const std::map<std::string, std::string>& parts);

} // namespace tracecmp::views
