#include <algorithm>

#include <fmt/format.h>

#include "tools/cli/parser.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::cli {
namespace {

std::string entry(const std::string& term, const std::string& meaning) {
    return views::Terminal{}.paragraph(meaning, views::Ink::plain, fmt::format("  {:<22} ", term));
}

/// The command's own flags come first, and then each group in the order of the table.
std::string flag_entries(const Command& command) {
    std::vector<std::pair<std::string, std::string>> groups{{"Flags", ""}};
    for (Inquiry inquiry; const Flag& flag : command.flags + inquiry.flags()) {
        if (flag.help.empty()) continue;
        const bool is_grouped = command.groups_flags && !flag.scope.heading.empty();
        const std::string heading =
            is_grouped ? fmt::format("For {}", flag.scope.heading) : "Flags";
        auto group = std::ranges::find(groups, heading, [](const auto& it) { return it.first; });
        if (group == groups.end()) group = groups.emplace(group, heading, "");
        group->second += entry(flag.names + ' ' + flag.value_name, flag.help);
    }
    std::string text;
    for (const auto& [heading, entries] : groups)
        text += fmt::format("\n{}:\n{}", heading, entries);
    return text;
}

} // namespace

std::string help(const Command& command, const std::vector<Command>& all) {
    std::string usage = CommandLine{command.name}.text();
    if (!command.operands.empty()) usage += ' ' + command.operands;
    std::string text = views::Terminal{}.paragraph(command.summary);
    text += fmt::format("\nUsage: {} [FLAG...]\n", usage);

    if (command.name.empty()) {
        text += "       tracecmp COMMAND ...\n\nCommands, each with a --help of its own:\n";
        for (const Command& other : all) {
            if (!other.name.empty()) text += entry(other.name, other.summary);
        }
    }
    text += flag_entries(command) + "\nExamples:\n";
    for (const std::string& example : command.examples) text += "  " + example + '\n';
    return text +
           "\nExit status: 0 equivalent or done, 1 a difference or over budget, 2 trouble.\n";
}

} // namespace tracecmp::cli
