#include "tools/workshop/lesson_commands.hpp"

#include <algorithm>
#include <ranges>

#include "tools/support/text.hpp"
#include "tools/views/html/markdown.hpp"

namespace tracecmp::workshop {
namespace {

bool has_prompt(std::string_view line) { return line.starts_with("$ "); }

/// The line at `at` and those that continue it, as one. It leaves `at` on the last of them.
std::string whole_line(const std::vector<std::string_view>& lines, std::size_t& at) {
    std::string text{lines[at].substr(has_prompt(lines[at]) ? 2 : 0)};
    while (at + 1 < lines.size()) {
        const std::string_view end = trimmed(text);
        if (end.ends_with('\\'))
            text.resize(text.rfind('\\'));
        else if (!end.ends_with("&&") && !end.ends_with('|'))
            break;
        // A shell prompts for the rest with "> ".
        ++at;
        text += lines[at].substr(lines[at].starts_with("> ") ? 2 : 0);
    }
    return text;
}

void add_commands(const views::CodeBlock& block, std::vector<LessonCommand>& commands) {
    const bool is_session = has_word(" console shell-session sh-session ", block.language);
    if (!is_session && !has_word(" sh bash shell zsh ", block.language)) return;
    const auto lines = mapped(std::views::split(block.text, '\n'),
                              [](const auto& line) { return std::string_view{line}; });
    const bool has_prompts = std::ranges::any_of(lines, has_prompt);
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (has_prompts && !has_prompt(lines[at])) continue;
        const int line = block.line + static_cast<int>(at);
        for (const ShellCommand& command : split_commands(whole_line(lines, at)))
            commands.push_back({command, block.line, line, is_session});
    }
}

} // namespace

std::vector<LessonCommand> commands_in(std::string_view markdown) {
    std::vector<LessonCommand> commands;
    for (const views::CodeBlock& block : views::outline_of_markdown(markdown).code_blocks)
        add_commands(block, commands);
    return commands;
}

} // namespace tracecmp::workshop
