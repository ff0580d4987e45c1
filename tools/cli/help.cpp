#include "tools/cli/help.hpp"

#include <fmt/format.h>

#include "tools/views/terminal.hpp"

namespace tracecmp::cli {
namespace {

std::string entry(const std::string& term, const std::string& meaning) {
    return views::Terminal{}.paragraph(meaning, views::Ink::plain, fmt::format("  {:<22} ", term));
}

} // namespace

std::string help(const Command& command, const std::vector<Command>& all) {
    std::string usage = "tracecmp";
    for (const std::string& part : {command.name, command.operands}) {
        if (!part.empty()) usage += ' ' + part;
    }
    std::string text = views::Terminal{}.paragraph(command.summary);
    text += fmt::format("\nUsage: {} [FLAG...]\n", usage);

    if (command.name.empty()) {
        text += "       tracecmp COMMAND ...\n\nCommands, each with a --help of its own:\n";
        for (const Command& other : all) {
            if (!other.name.empty()) text += entry(other.name, other.summary);
        }
    }
    text += "\nFlags:\n";
    for (const Flag& flag : command.flags)
        text += entry(flag.names + ' ' + flag.value_name, flag.help);
    text += entry("-h,--help", "Show this help.") + entry("--version", "Show the version.");

    text += "\nExamples:\n";
    for (const std::string& example : command.examples) text += "  " + example + '\n';
    return text + "\nExit status: 0 equivalent or done, 1 diverged or over budget, 2 trouble.\n";
}

} // namespace tracecmp::cli
