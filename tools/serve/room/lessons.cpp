#include "tools/serve/room/lessons.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include <fnmatch.h>

#include "tools/serve/room/door.hpp"
#include "tools/support/text.hpp"
#include "tools/views/html/handout.hpp"
#include "tools/views/html/markdown.hpp"
#include "tools/workshop/folder.hpp"
#include "tools/workshop/lesson_commands.hpp"

namespace tracecmp::serve {
namespace {

/// As the value of a parameter in a URL.
std::string percent_encoded(std::string_view text) {
    std::string encoded;
    for (const unsigned char byte : text) {
        const bool is_plain = std::isalnum(byte) != 0 || byte == '-' || byte == '.';
        encoded += is_plain ? fmt::format("{:c}", byte) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

/// A class has a copy of its course, so only the text can tell.
bool is_shipped(const workshop::Lesson& lesson) {
    static const workshop::Course shipped = workshop::open_course();
    return std::ranges::contains(shipped.lessons, lesson.markdown, &workshop::Lesson::markdown);
}

/// Follows a lesson's `cd`, since the page runs every command at the top of the folder.
class PlaceInFolder {
public:
    explicit PlaceInFolder(const workshop::Course& course)
        : paths_{mapped(workshop::learner_files(course), [](const auto& it) { return it.first; })} {
    }

    /// A learner gives the folder a name of their own, so `cd course/examples` means examples/.
    void change_to(const std::filesystem::path& typed) {
        std::string folder = (here_ / typed / "").lexically_normal();
        const auto has_file = [&](const std::string& path) { return path.starts_with(folder); };
        while (!std::ranges::any_of(paths_, has_file)) folder.erase(0, folder.find('/') + 1);
        here_ = folder;
    }

    /// The files that the word names, or else the word itself.
    [[nodiscard]] std::vector<std::string> from_the_top(const ShellWord& word) const {
        const std::string wanted = (here_ / word.text).lexically_normal();
        std::vector<std::string> found = paths_;
        std::erase_if(found, [&](const std::string& path) {
            return word.is_pattern ? fnmatch(wanted.c_str(), path.c_str(), FNM_PATHNAME) != 0
                                   : path != wanted;
        });
        return found.empty() ? std::vector{word.text} : found;
    }

private:
    std::vector<std::string> paths_;
    std::filesystem::path here_;
};

} // namespace

std::string title_of(const workshop::Lesson& lesson) {
    const std::vector<views::Heading> headings =
        views::outline_of_markdown(lesson.markdown).headings;
    return headings.empty() || headings.front().text.empty() ? lesson.file_name
                                                             : headings.front().text;
}

std::string lesson_html(const workshop::Lesson& lesson, const workshop::Course& course) {
    const auto link = [&](const views::LocalAddress& address) -> std::optional<std::string> {
        const std::string target =
            std::filesystem::path{address.path.empty() ? lesson.file_name : address.path}
                .lexically_normal();
        if (!std::ranges::contains(course.lessons, target, &workshop::Lesson::file_name))
            return std::nullopt;
        return fmt::format("#lesson={}&heading={}", percent_encoded(target),
                           percent_encoded(address.anchor));
    };
    const auto image = [&](const views::LocalAddress& address) {
        return views::picture_url(course.files.texts, address.path);
    };
    const auto room_for_buttons = [](const views::CodeBlock& block) {
        return fmt::format(R"(<div data-block="{}"></div>)", block.line);
    };
    // An attendee cannot follow a path. Only of the shipped lessons is it known where theirs lead.
    const char* elsewhere = is_shipped(lesson) ? " (in the manual)" : "";
    return views::markdown_to_html(lesson.markdown,
                                   {"lesson-", link, image, room_for_buttons, elsewhere});
}

std::vector<RunnableCommand> runnable_commands(const workshop::Lesson& lesson,
                                               const workshop::Course& course) {
    PlaceInFolder place{course};
    std::vector<RunnableCommand> runnable;
    for (const workshop::LessonCommand& command : workshop::commands_in(lesson.markdown)) {
        const std::filesystem::path program = command.words.front().text;
        if (program == "cd") place.change_to(command.words.back().text);
        if (program.filename() != "tracecmp" || !command.doubt.empty()) continue;
        std::vector<std::string> arguments;
        for (const ShellWord& word : command.words | std::views::drop(1))
            append(arguments, place.from_the_top(word));
        // A run in the page is stepped through anyway.
        if (!arguments.empty() && arguments.front() == "step") arguments.erase(arguments.begin());
        if (passes([&] { check_arguments(arguments); }))
            runnable.push_back({command.block, command.text(), std::move(arguments)});
    }
    return runnable;
}

} // namespace tracecmp::serve
