#include "tools/views/html/handout.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/support/base64.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"
#include "tools/views/html/markdown.hpp"
#include "tools/views/html/markup.hpp"

namespace tracecmp::views {
namespace {

std::string shown(std::string_view text) { return as_html(printable(text)); }

/// A lesson's id is its file's name, which ends in .md as none of the page's own ids does.
std::string heading_prefix(const std::string& lesson) { return lesson + '/'; }

std::string link_to_id(std::string id) {
    replace_all(id, "%", "%25");
    return '#' + id;
}

std::string contents_link(const std::string& id, const std::string& text) {
    return fmt::format(R"(<a href="{}">{}</a>)", as_html(link_to_id(id)), shown(text));
}

/// handout.js puts the player into the empty element.
std::string command_html(const Handout::Command& command) {
    if (!command.run) {
        return fmt::format(R"(<p class="failure"><code>{}</code> could not be run: {}</p>)",
                           shown(command.text), shown(command.failure));
    }
    return fmt::format(R"(<figure class="player" data-run="{}"><figcaption><code>{}</code>)"
                       R"(</figcaption><div class="screen"></div></figure>)",
                       *command.run, shown(command.text));
}

class HandoutWriter {
public:
    explicit HandoutWriter(const Handout& handout) : handout_{handout} {
        for (const Handout::Lesson& lesson : handout.lessons)
            headings_[lesson.file_name] = outline_of_markdown(lesson.markdown).headings;
    }

    HandoutPage write() {
        std::string contents;
        std::string lessons;
        for (const Handout::Lesson& lesson : handout_.lessons) {
            contents += contents_entry(lesson.file_name);
            lessons += lesson_html(lesson);
        }
        if (!handout_.exercises.empty())
            contents += fmt::format("<li>{}</li>\n", contents_link("exercises", "Exercises"));
        return {filled_template("handout/handout.html", {{"title", shown(handout_.title)},
                                                         {"contents", contents},
                                                         {"lessons", lessons},
                                                         {"exercises", exercises_html()},
                                                         {"data", data_html()}}),
                broken_};
    }

private:
    /// A lesson's first heading is its title, and those one level down are listed below that.
    [[nodiscard]] std::string contents_entry(const std::string& lesson) const {
        const std::vector<Heading>& headings = headings_.at(lesson);
        std::string sections;
        for (const Heading& heading : headings | std::views::drop(1)) {
            if (heading.level > headings.front().level + 1) continue;
            sections +=
                fmt::format("<li>{}</li>",
                            contents_link(heading_prefix(lesson) + heading.anchor, heading.text));
        }
        const bool has_title = !headings.empty() && !headings.front().text.empty();
        return fmt::format("<li>{}<ul>{}</ul></li>\n",
                           contents_link(lesson, has_title ? headings.front().text : lesson),
                           sections);
    }

    std::string lesson_html(const Handout::Lesson& lesson) {
        const std::string& name = lesson.file_name;
        const auto players_after = [&](const CodeBlock& block) {
            std::string html;
            for (const Handout::Command& command : lesson.commands) {
                if (command.block == block.line) html += command_html(command);
            }
            return html;
        };
        const MarkdownSetting setting{
            .id_prefix = heading_prefix(name),
            .link = [&](const LocalAddress& address) { return link_from(name, address); },
            .image = [&](const LocalAddress& address) { return picture_in(name, address); },
            .after_code = players_after};
        return fmt::format("<article id=\"{}\">\n{}</article>\n", as_html(name),
                           markdown_to_html(lesson.markdown, setting));
    }

    std::optional<std::string> link_from(const std::string& lesson, const LocalAddress& address) {
        const std::string target =
            address.path.empty() ? lesson
                                 : std::filesystem::path{address.path}.lexically_normal().string();
        if (!headings_.contains(target)) return std::nullopt;
        if (address.anchor.empty()) return link_to_id(target);
        const std::vector<std::string> anchors = mapped(headings_.at(target), &Heading::anchor);
        if (std::ranges::contains(anchors, address.anchor))
            return link_to_id(heading_prefix(target) + address.anchor);
        broken_.push_back({lesson, address.line,
                           fmt::format("{} has no heading #{}: {}", target, address.anchor,
                                       suggestion(address.anchor, anchors,
                                                  "the link leads to the lesson's start"))});
        return link_to_id(target);
    }

    std::optional<std::string> picture_in(const std::string& lesson, const LocalAddress& address) {
        if (auto url = picture_url(handout_.files, address.path)) return url;
        broken_.push_back({lesson, address.line,
                           fmt::format("{} is no PNG, JPEG, GIF, WebP or SVG file in the course's "
                                       "folder, so it is not shown",
                                       address.path)});
        return std::nullopt;
    }

    [[nodiscard]] std::string exercises_html() const {
        std::string rows;
        for (const auto& [name, task, file_name] : handout_.exercises) {
            rows += fmt::format(
                "<tr><td><code>{}</code></td><td>{}</td><td><code>{}</code></td></tr>\n",
                shown(name), shown(task), shown(file_name));
        }
        return rows.empty() ? "" : filled_template("handout/exercises.html", {{"rows", rows}});
    }

    /// Each run is an element of its own, which the page reads only when its player is needed.
    [[nodiscard]] std::string data_html() const {
        const auto element = [](const std::string& id, std::string json) {
            return fmt::format("<script id=\"{}\" type=\"application/json\">{}</script>\n", id,
                               safe_in_script(std::move(json)));
        };
        if (handout_.runs.empty()) return {};
        std::string html = element("player-page", trace::json_text(player_without_data()));
        for (std::size_t run = 0; run < handout_.runs.size(); ++run)
            html +=
                element(fmt::format("run-{}", run),
                        report_data(handout_.runs[run], pictures::pictures_of(handout_.runs[run])));
        return html;
    }

    const Handout& handout_;
    /// By the lessons' file names.
    std::map<std::string, std::vector<Heading>> headings_;
    std::vector<BrokenReference> broken_;
};

} // namespace

bool Handout::has_failure() const {
    return std::ranges::any_of(lessons, [](const Lesson& lesson) {
        return std::ranges::any_of(lesson.commands, [](const Command& it) { return !it.run; });
    });
}

std::string Handout::contents_in_words() const {
    std::int64_t players = 0;
    for (const Lesson& lesson : lessons)
        players += std::ranges::count_if(lesson.commands,
                                         [](const Command& it) { return it.run.has_value(); });
    return listed({counted(std::ssize(lessons), "lesson"), counted(players, "player"),
                   counted(std::ssize(exercises), "exercise")});
}

HandoutPage html_handout(const Handout& handout) { return HandoutWriter{handout}.write(); }

std::optional<std::string> media_type_of(const std::filesystem::path& picture) {
    const std::map<std::string, std::string> types{{".png", "png"},   {".jpg", "jpeg"},
                                                   {".jpeg", "jpeg"}, {".gif", "gif"},
                                                   {".webp", "webp"}, {".svg", "svg+xml"}};
    for (const auto& [extension, type] : types) {
        if (same_name(picture.extension().string(), extension)) return "image/" + type;
    }
    return std::nullopt;
}

std::optional<std::string> picture_url(const std::map<std::string, std::string>& files,
                                       const std::filesystem::path& path) {
    const auto file = files.find(path.lexically_normal());
    const std::optional<std::string> type = media_type_of(path);
    if (!type || file == files.end()) return std::nullopt;
    return fmt::format("data:{};base64,{}", *type, base64(file->second));
}

} // namespace tracecmp::views
