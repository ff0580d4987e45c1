// Where the locals of a C++ coroutine begin and end. GCC's debug information does not say, so it is
// read from the statements. The text must be preprocessed, so that it has no macros.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/source/lexer.hpp"

namespace tracecmp::source {

/// Both count from 1, and the column counts bytes.
struct Position {
    int line = 0;
    int column = 0;

    auto operator<=>(const Position&) const = default;
};

struct Local {
    std::string_view name;
    int line = 0;
    /// These four are in their order in the text.
    Position scope_start;
    Position statement_start;
    Position initializer_end;
    Position scope_end;

    /// Whether it has been made there, and not yet destroyed.
    [[nodiscard]] bool is_alive_at(Position at) const {
        return initializer_end <= at && at <= scope_end;
    }
    /// It is neither alive nor dead while it is being made.
    [[nodiscard]] bool is_dead_at(Position at) const {
        return at < statement_start || scope_end < at;
    }
};

struct Body {
    /// Of its braces.
    Position open;
    Position close;
    /// In the order in which their scopes start. Those of a lambda within it are not among them,
    /// and nor are structured bindings.
    std::vector<Local> locals;

    [[nodiscard]] bool holds(Position at) const { return open < at && at < close; }
    /// The one of that name that is declared in that line, or null.
    [[nodiscard]] const Local* local_at(std::string_view name, int line) const;
};

/// A file that has coroutines. What it gives out lasts as long as it does.
class CoroutineText {
public:
    explicit CoroutineText(std::string text);
    CoroutineText(const CoroutineText&) = delete;
    CoroutineText& operator=(const CoroutineText&) = delete;
    ~CoroutineText() = default;

    /// That of the innermost function or lambda, with its closing brace. Null outside them all.
    const Body* body_around(Position at);

    /// Whether a call of that function is written there. GCC places a call at its parenthesis, and
    /// Clang at its name.
    [[nodiscard]] bool spells_call(Position at, std::string_view function) const;

    /// Whether the closing brace of a block or a body is there.
    [[nodiscard]] bool closes_block(Position at) const;

private:
    class BodyReader;

    /// Empty beyond either end.
    [[nodiscard]] std::string_view token(std::size_t index) const;
    /// The last token that begins at or before that position.
    [[nodiscard]] std::size_t token_at(Position at) const;
    /// The index after a token, or after all that it encloses if it opens a bracket.
    [[nodiscard]] std::size_t after(std::size_t index) const;
    [[nodiscard]] bool opens_body(std::size_t brace) const;

    std::string text_;
    std::vector<Token> tokens_;
    std::vector<Position> positions_;
    /// For each bracket, the other of its pair. Any other token is its own partner.
    std::vector<std::size_t> partners_;
    /// By the index of the opening brace.
    std::map<std::size_t, Body> bodies_;
};

} // namespace tracecmp::source
