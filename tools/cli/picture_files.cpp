#include "tools/cli/picture_files.hpp"

#include <fstream>
#include <map>
#include <set>

#include <fmt/format.h>

#include "tools/cli/output.hpp"
#include "tools/support/files.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/pictures/canvas.hpp"
#include "tools/views/pictures/pictures.hpp"

namespace tracecmp::cli {
namespace {

using views::pictures::Picture;

bool is_drawn_by_tracecmp(const std::filesystem::path& path) {
    constexpr std::string_view opening = views::pictures::file_opening;
    if (std::error_code ignored; !is_regular_file(symlink_status(path, ignored))) return false;
    std::string start(opening.size(), '\0');
    std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
    return start == opening;
}

/// The files that an earlier run wrote for this picture, when it had another number of slides.
std::vector<std::string> leftovers_of(const Picture& picture, const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const std::size_t count : {1UZ, views::pictures::most_slides}) {
        const Picture earlier{.slides = std::vector<std::string>(count), .name = picture.name};
        for (std::size_t i = 0; i < count; ++i) names.insert(earlier.file_name(i));
    }
    for (std::size_t i = 0; i < picture.slides.size(); ++i) names.erase(picture.file_name(i));
    std::erase_if(names, [&](const std::string& it) { return !is_drawn_by_tracecmp(folder / it); });
    return {names.begin(), names.end()};
}

} // namespace

Flags picture_flags(std::optional<std::filesystem::path>& folder) {
    const auto set = [&folder](const Values& values) {
        if (values.last().empty()) throw Trouble{"--pictures needs the name of a folder"};
        folder = values.last();
        if (std::error_code ignored; exists(*folder, ignored) && !is_directory(*folder, ignored))
            throw Trouble{"--pictures needs a folder, and {} is a file", values.last()};
    };
    return {
        {"--pictures", "DIR", "Save each diagram in this folder, as SVG files for slides.", set}};
}

void write_pictures(const std::filesystem::path& folder,
                    const std::vector<views::pictures::EffectPictures>& drawn) {
    std::map<std::filesystem::path, std::string_view> files;
    std::vector<std::string> leftovers;
    for (const views::pictures::EffectPictures& of_effect : drawn) {
        for (const Picture* picture : of_effect.all()) {
            if (!picture->omission.empty()) tell(picture->name + ": " + picture->omission);
            for (std::size_t i = 0; i < picture->slides.size(); ++i)
                files[folder / picture->file_name(i)] = picture->slides[i];
            append(leftovers, leftovers_of(*picture, folder));
        }
    }
    if (files.empty()) {
        tell("wrote no pictures: no step of a coroutine was recorded, so there is nothing to draw");
        return;
    }

    std::error_code error;
    for (const auto& [path, text] : files) {
        if (exists(symlink_status(path, error)) && !is_drawn_by_tracecmp(path)) {
            throw Trouble{"{} is in the way, and is no picture of tracecmp's, so no picture was "
                          "written",
                          path.string()};
        }
    }
    make_folder(folder);
    for (const auto& [path, text] : files) write_file(path, text);

    tell(fmt::format("wrote {} to {}", counted(std::ssize(files), "SVG file"), folder.string()));
    if (!leftovers.empty())
        tell(fmt::format("left over from an earlier run: {}", first_few(leftovers, 4)));
}

} // namespace tracecmp::cli
