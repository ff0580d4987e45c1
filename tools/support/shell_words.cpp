#include "tools/support/shell_words.hpp"

#include <fmt/format.h>

#include "tools/support/text.hpp"

namespace tracecmp {
namespace {

class ShellSplitter {
public:
    explicit ShellSplitter(std::string_view line) : rest_{line} {}

    std::vector<ShellCommand> split() {
        std::vector<ShellCommand> commands;
        bool is_piped_into = false;
        while (!rest_.empty()) {
            read_command();
            if (!is_piped_into && !command_.words.empty()) commands.push_back(command_);
            const std::string_view separator = take_any_of("|&;");
            is_piped_into = separator == "|" || separator == "|&";
        }
        return commands;
    }

private:
    [[nodiscard]] bool is_at(std::string_view letters) const {
        return !rest_.empty() && letters.contains(rest_.front());
    }

    char take() {
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        return letter;
    }

    std::string_view take_any_of(std::string_view letters) {
        const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(letters));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// redirection = [digit | "&"] ("<" | ">") { ">" | "&" } word
    [[nodiscard]] bool is_at_redirection() const {
        const std::string_view sign = rest_.substr(is_at("0123456789&") ? 1 : 0);
        return sign.starts_with('<') || sign.starts_with('>');
    }

    void read_command() {
        command_ = {};
        for (take_any_of(" \t"); !rest_.empty(); take_any_of(" \t")) {
            if (is_at("#")) {
                rest_ = {};
            } else if (is_at_redirection()) {
                take();
                take_any_of("<>&");
                take_any_of(" \t");
                read_word();
            } else if (is_at("|&;")) {
                return;
            } else {
                command_.words.push_back(read_word());
            }
        }
    }

    ShellWord read_word() {
        ShellWord word;
        while (!rest_.empty() && !is_at(" \t|&;<>")) {
            const char letter = take();
            if (letter == '\'' || letter == '"') {
                read_quoted(letter, word.text);
            } else if (letter == '\\' && !rest_.empty()) {
                word.text += take();
            } else {
                word.is_pattern |= letter == '*' || letter == '?';
                add_expandable(letter, word.text);
            }
        }
        return word;
    }

    void read_quoted(char quote, std::string& text) {
        while (!rest_.empty()) {
            const char letter = take();
            if (letter == quote) return;
            if (quote == '\'')
                text += letter;
            else if (letter == '\\' && is_at("\"\\$`"))
                text += take();
            else
                add_expandable(letter, text);
        }
        command_.doubt = fmt::format("its {} is never closed", quote);
    }

    void add_expandable(char letter, std::string& text) {
        if (letter == '$' || letter == '`')
            command_.doubt = fmt::format("only a shell could expand its {}", letter);
        text += letter;
    }

    std::string_view rest_;
    ShellCommand command_;
};

} // namespace

std::vector<ShellCommand> split_commands(std::string_view line) {
    return ShellSplitter{line}.split();
}

std::string for_a_shell(std::string word) {
    constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                          "0123456789_-+=.,/@:";
    if (!word.empty() && word.find_first_not_of(harmless) == std::string::npos) return word;
    replace_all(word, "'", R"('\'')");
    return fmt::format("'{}'", word);
}

std::string ShellCommand::text() const {
    const auto as_typed = [](const ShellWord& word) {
        return word.is_pattern ? word.text : for_a_shell(word.text);
    };
    return joined(mapped(words, as_typed), " ");
}

} // namespace tracecmp
