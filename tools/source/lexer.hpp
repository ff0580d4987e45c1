// Splits C++ or C# into tokens. It does not parse, and expands no macros. Both the search for
// suspension points and syntax colour are built on it, so they agree on what is code.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tools/trace/source.hpp"

namespace tracecmp::source {

enum class Language : std::uint8_t { cpp, csharp };

constexpr Language language_of(trace::Style style) {
    return style == trace::Style::csharp ? Language::csharp : Language::cpp;
}

struct Token {
    enum class Kind : std::uint8_t {
        space,
        comment,
        literal, ///< A string, a character, or the `<name>` of an #include.
        number,
        directive,  ///< `#` and the word after it.
        suspension, ///< `co_yield`, `co_await`, or both words of `yield return`.
        word,
        symbol, ///< One character.
    };

    Kind kind = Kind::symbol;
    std::string_view text;
    /// Where it begins, counting from 1.
    int line = 0;
};

/// Takes any text. The tokens are views of it, and together they cover all of it.
std::vector<Token> tokenize(std::string_view text, Language language);

/// The same without spaces and comments.
std::vector<Token> code_tokens(std::string_view text, Language language);

} // namespace tracecmp::source
