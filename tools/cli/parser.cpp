#include "tools/cli/parser.hpp"

#include <CLI/CLI.hpp>

#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {
namespace {

[[noreturn]] void reject(const std::string& word, const Command& command, const Flags& flags) {
    const std::string program = CommandLine{command.name}.text();
    if (!word.starts_with('-'))
        throw Trouble{"`{}` takes no operand, but was given '{}'", program, word};
    const std::string name = word.substr(0, word.find('='));
    throw Trouble{"there is no flag {}: {}", name,
                  suggestion(name, mapped(flags, &Flag::long_name),
                             fmt::format("`{} --help` shows them all", program))};
}

void set_given(const Flags& flags, const CLI::App& app, CommandLine& line) {
    for (const Flag& flag : flags) {
        const Values values{flag.long_name(), app.get_option(flag.long_name())->results(),
                            flag.offers};
        if (values.all.empty()) continue;
        flag.set(values);
        line.restrictions.push_back({values.flag, flag.scope.need, flag.scope.programs});
        for (const std::string& value : values.all)
            line.flags.emplace(values.flag,
                               flag.value_name.empty() ? std::nullopt : std::optional{value});
    }
}

} // namespace

CommandLine parse(const Command& command, const Words& words, Inquiry& inquiry) {
    const Flags flags = command.flags + inquiry.flags();
    CommandLine line{command.name};

    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    for (const Flag& flag : flags) {
        CLI::Option* option = flag.value_name.empty()
                                  ? app.add_flag(flag.names)->disable_flag_override()
                                  : app.add_option(flag.names)->expected(1);
        option->take_all();
    }

    // What follows "--" is an operand, whatever it looks like.
    const auto end_of_flags = std::ranges::find(words, "--");
    try {
        app.parse(Words{std::make_reverse_iterator(end_of_flags), words.rend()});
    } catch (const CLI::ParseError& error) {
        for (const Flag& flag : flags) {
            if (!flag.value_name.empty() &&
                std::string_view{error.what()}.starts_with(flag.long_name() + ":")) {
                throw Trouble{"{0} needs a value, as in {0} {1}", flag.long_name(),
                              flag.value_name};
            }
        }
        throw Trouble{"{}", error.what()};
    }

    for (const std::string& word : app.remaining()) {
        if (word.starts_with('-')) reject(word, command, flags);
        line.operands.push_back(word);
    }
    if (end_of_flags != words.end())
        line.operands.insert(line.operands.end(), end_of_flags + 1, words.end());
    if (command.operands.empty() && !line.operands.empty())
        reject(line.operands.front(), command, flags);

    set_given(inquiry.flags(), app, line);
    if (!inquiry.help && !inquiry.version) set_given(command.flags, app, line);
    return line;
}

} // namespace tracecmp::cli
