// tracecmp completion SHELL
//
// A completion script is a table of what to offer in which situation, made from the commands and
// the catalog, inside a little shell code that works out the situation. Pressing Tab runs no
// program, so it never waits for the launcher to rebuild one.
#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/parser.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::cli::completion_command {
namespace {

/// Each is WORD or WORD:MEANING. offers.sh.in reads the table, and so defines its situations.
using Offers = std::vector<std::string>;
using Table = std::map<std::string, Offers>;

std::string offer(std::string_view word, std::string_view meaning) {
    return fmt::format("{}:{}", word, meaning.substr(0, meaning.find(". ")));
}

Offers operand_offers(const std::vector<Takes>& kinds) {
    Offers offers;
    if (std::ranges::contains(kinds, Takes::effects)) {
        for (const catalog::Effect& effect : catalog::effects())
            offers.push_back(offer(effect.name, effect.lesson));
    }
    if (std::ranges::contains(kinds, Takes::exercises)) {
        for (const workshop::Exercise& exercise : workshop::open_course().exercises)
            offers.push_back(offer(exercise.name, exercise.task));
    }
    if (std::ranges::contains(kinds, Takes::files)) offers.emplace_back("<sources>");
    if (std::ranges::contains(kinds, Takes::folders)) offers.emplace_back("<folders>");
    return offers;
}

void add_operands(const Command& command, Table& table) {
    if (command.actions.empty()) table["operands " + command.name] = operand_offers(command.offers);
    for (const auto& [action, offers] : command.actions) {
        table["after " + command.name].push_back(action);
        table[fmt::format("after {} {}", command.name, action)] = operand_offers(offers);
    }
}

Offers value_offers(const Flag& flag) {
    if (flag.value_name.starts_with("FILE") || flag.value_name == "LIBRARY") return {"<files>"};
    return flag.value_name == "DIR" ? Offers{"<folders>"} : flag.offers;
}

void add_flags(const Command& command, Table& table) {
    Offers& offers = table["flags " + command.name];
    for (Inquiry inquiry; const Flag& flag : command.flags + inquiry.flags()) {
        if (!flag.help.empty()) offers.push_back(offer(flag.long_name(), flag.help));
        if (flag.value_name.empty()) continue;
        for (const auto name : std::views::split(flag.names, ','))
            table[fmt::format("value {}", std::string_view{name})] = value_offers(flag);
    }
}

Table table_for(const std::vector<Command>& commands) {
    Table table;
    for (const Command& command : commands) {
        add_flags(command, table);
        add_operands(command, table);
        if (!command.name.empty()) table["first"].push_back(offer(command.name, command.summary));
    }
    std::ranges::copy(table["operands "], std::back_inserter(table["first"]));

    for (const catalog::Effect& effect : catalog::effects()) {
        table["value --variants " + effect.name] = variant_names(effect);
        for (const catalog::Parameter& parameter : effect.parameters) {
            table["value --set " + effect.name].push_back(
                offer(parameter.name + '=', parameter.meaning));
        }
    }
    return table;
}

std::string as_cases(const Table& table) {
    std::string text;
    for (const auto& [situation, offers] : table) {
        text += fmt::format("{}    {}) reply=(", text.empty() ? "" : "\n", for_a_shell(situation));
        for (const std::string& one : offers) text += "\n        " + for_a_shell(one);
        text += ") ;;";
    }
    return text;
}

std::string filled(const std::string& name, std::string_view blank, std::string_view text) {
    std::string whole{embedded_file(fmt::format("tools/cli/completion/{}.in", name))};
    return whole.replace(whole.find(blank), blank.size(), text);
}

Status run(const CommandLine& line) {
    if (line.operands.size() != 1)
        throw Trouble{"name one shell: `tracecmp completion bash` or `tracecmp completion zsh`"};
    const std::string& shell = line.operands.front();
    if (shell != "bash" && shell != "zsh")
        throw Trouble{"there is completion for bash and zsh, but not for '{}'", shell};
    const std::string cases = as_cases(table_for(Registration::all()));
    print(filled(shell, "@offers@", filled("offers.sh", "@table@", cases)));
    return Status::ok;
}

Command describe() {
    return {.name = "completion",
            .summary = "Print the script with which a shell completes commands, flags and effects.",
            .operands = "(bash | zsh)",
            .actions = {{"bash", {}}, {"zsh", {}}},
            .examples = {"source <(tracecmp completion bash)", "source <(tracecmp completion zsh)"},
            .run = run};
}

const Registration registration{90, describe};

} // namespace
} // namespace tracecmp::cli::completion_command
