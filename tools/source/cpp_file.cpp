#include "tools/source/cpp_file.hpp"

#include "tools/source/lexer.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::source {

std::vector<std::string_view> quoted_includes(std::string_view text) {
    const std::vector<Token> tokens = code_tokens(text, Language::cpp);
    std::vector<std::string_view> names;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        // There may be a space between the # and its word.
        const std::string_view before = tokens[i - 1].text;
        if ((before == "#include" || before == "include") && tokens[i].text.starts_with('"'))
            names.push_back(trimmed(tokens[i].text, "\""));
    }
    return names;
}

bool has_main(std::string_view text) {
    const std::vector<Token> tokens = code_tokens(text, Language::cpp);
    int depth = 0;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (tokens[i].text == "{" || tokens[i].text == "}") depth += tokens[i].text == "{" ? 1 : -1;
        if (depth <= 0 && tokens[i].text == "main" && tokens[i + 1].text == "(" &&
            tokens[i - 1].text != ":")
            return true;
    }
    return false;
}

} // namespace tracecmp::source
