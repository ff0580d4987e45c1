#include "tools/cli/command_line.hpp"

#include "tools/support/text.hpp"

namespace tracecmp::cli {

std::string flags_text(const FlagValues& flags) {
    std::vector<std::string> words;
    for (const auto& [name, value] : flags) words.push_back(name + ' ' + for_a_shell(value));
    return joined(words, " ");
}

CommandLine CommandLine::with(const FlagValues& more) const {
    CommandLine line = *this;
    for (const auto& [name, value] : more) {
        if (name != "--set" && name != "--press") line.flags.erase(name);
        line.flags.emplace(name, value);
    }
    return line;
}

CommandLine CommandLine::without(const Words& names) const {
    CommandLine line = *this;
    for (const std::string& name : names) line.flags.erase(name);
    return line;
}

std::string CommandLine::text() const {
    std::string line = command.empty() ? "tracecmp" : "tracecmp " + command;
    for (const std::string& operand : operands)
        line += ' ' + for_a_shell(operand.starts_with('-') ? "./" + operand : operand);
    for (const auto& [name, value] : flags)
        line += ' ' + (value ? flags_text({{name, *value}}) : name);
    return line;
}

} // namespace tracecmp::cli
