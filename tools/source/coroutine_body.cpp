#include "tools/source/coroutine_body.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "tools/support/text.hpp"

namespace tracecmp::source {
namespace {

constexpr std::string_view words_with_a_header = " if for while switch catch ";
/// A statement that begins with one of these puts no variable in the frame.
constexpr std::string_view words_that_declare_nothing =
    " return co_return throw goto delete new using typedef static thread_local extern not ";

} // namespace

/// Each of its readers takes the index of a first token, and gives the index after the last.
class CoroutineText::BodyReader {
public:
    BodyReader(const CoroutineText& text, std::size_t brace) : text_{&text} {
        statement(brace);
        std::ranges::stable_sort(locals, {}, &Local::scope_start);
    }

    std::vector<Local> locals;

private:
    [[nodiscard]] std::string_view token(std::size_t index) const { return text_->token(index); }
    [[nodiscard]] Position position(std::size_t index) const {
        return text_->positions_[std::min(index, text_->positions_.size() - 1)];
    }
    [[nodiscard]] bool is_word(std::size_t index) const {
        return !token(index).empty() && text_->tokens_[index].kind == Token::Kind::word;
    }
    /// One that is not half of a `::`.
    [[nodiscard]] bool is_colon(std::size_t index) const {
        return token(index) == ":" && token(index - 1) != ":" && token(index + 1) != ":";
    }
    /// The next of `symbols` outside any brackets, or else the end of the enclosing ones.
    [[nodiscard]] std::size_t next_of(std::string_view symbols, std::size_t index) const {
        while (!token(index).empty() && !symbols.contains(token(index)) &&
               text_->partners_[index] >= index)
            index = text_->after(index);
        return index;
    }

    /// statement = "{" statement* "}"
    ///           | ("if" | "for" | "while" | "switch" | "catch") "(" header ")" statement
    ///             ("else" statement)?
    ///           | ("do" | "try" | attribute | label) statement
    ///           | (declaration | expression) ";"
    std::size_t statement(std::size_t first) {
        const std::string_view word = token(first);
        if (word == "{") return block(first);
        if (has_word(words_with_a_header, word)) return statement_with_header(first);
        if (word == "do" || word == "try") return scoped_statement(first + 1);
        if (word == "[" && token(first + 1) == "[") return statement(text_->after(first));
        if (word == "case" || (is_word(first) && is_colon(first + 1))) {
            while (!token(first).empty() && !is_colon(first)) ++first;
            return first + 1;
        }
        declarations(first, "={([,;");
        return next_of(";", first) + 1;
    }

    std::size_t block(std::size_t brace) {
        const std::size_t earlier = locals.size();
        const std::size_t end = text_->after(brace);
        for (std::size_t next = brace + 1; next + 1 < end;) next = statement(next);
        return end_scope(earlier, brace, end);
    }

    /// What a statement without braces declares ends with it.
    std::size_t scoped_statement(std::size_t first) {
        const std::size_t earlier = locals.size();
        return end_scope(earlier, first, statement(first));
    }

    /// header = (declaration ";")? (declaration | expression) (";" expression)?
    std::size_t statement_with_header(std::size_t keyword) {
        const std::size_t earlier = locals.size();
        std::size_t next = next_of("({", keyword); // `if consteval` has no header.
        if (token(next) == "(") {
            const std::size_t semicolon = next_of(";", next + 1);
            const bool has_initializer = token(semicolon) == ";";
            if (has_initializer) declarations(next + 1, "={([,;");
            declarations((has_initializer ? semicolon : next) + 1,
                         token(keyword) == "catch" ? ")" : "={:");
            next = text_->after(next);
        }
        next = scoped_statement(next);
        if (token(keyword) == "if" && token(next) == "else") next = scoped_statement(next + 1);
        return end_scope(earlier, keyword, next);
    }

    /// Gives a scope to those locals after the `earlier` ones that have none yet.
    std::size_t end_scope(std::size_t earlier, std::size_t first, std::size_t end) {
        for (Local& local : locals | std::views::drop(earlier)) {
            if (local.scope_end.line != 0) continue;
            local.scope_start = position(first);
            local.scope_end = position(end - 1);
        }
        return end;
    }

    /// declaration = type name initializer? ("," ("*" | "&")* name initializer?)*
    ///
    /// It adds nothing for an expression. A name is told by the symbol after it, which must be one
    /// of `followers`.
    void declarations(std::size_t first, std::string_view followers) {
        const std::optional<std::size_t> first_name = name_after_type(first, followers);
        if (!first_name) return;
        for (std::size_t name = *first_name;;) {
            const std::size_t end = next_of(",;", name);
            if (is_name(name, followers)) {
                locals.push_back({.name = token(name),
                                  .line = position(name).line,
                                  .statement_start = position(first),
                                  .initializer_end = position(end)});
            }
            if (token(end) != ",") return;
            for (name = end + 1; token(name) == "*" || token(name) == "&";) ++name;
        }
    }

    [[nodiscard]] bool is_name(std::size_t index, std::string_view followers) const {
        const std::string_view next = token(index + 1);
        if (!is_word(index) || (token(index - 1) == ":" && !is_colon(index - 1))) return false;
        if (next == "=" && token(index + 2) == "=") return false;
        return !next.empty() && followers.contains(next) && (next != ":" || is_colon(index + 1));
    }

    /// type = (word | "::" | "*" | "&" | "<" anything ">" | "decltype" "(" anything ")")+
    [[nodiscard]] std::optional<std::size_t> name_after_type(std::size_t first,
                                                             std::string_view followers) const {
        if (has_word(words_that_declare_nothing, token(first))) return {};
        int open_angles = 0;
        bool has_type = false;
        for (std::size_t i = first, end = next_of(";", first); i < end; i = text_->after(i)) {
            if (token(i) == "<" || token(i) == ">") {
                open_angles += token(i) == "<" ? 1 : -1;
            } else if (open_angles > 0) {
                continue;
            } else if (token(i) == "decltype" || token(i) == "alignas") {
                has_type |= token(i++) == "decltype";
            } else if (has_type && open_angles == 0 && is_name(i, followers)) {
                return i;
            } else if (is_word(i)) {
                has_type = true;
            } else if (!std::string_view{":*&"}.contains(token(i))) {
                break;
            }
        }
        return {};
    }

    const CoroutineText* text_;
};

const Local* Body::local_at(std::string_view name, int line) const {
    const auto found = std::ranges::find_if(
        locals, [&](const Local& it) { return it.name == name && it.line == line; });
    return found != locals.end() ? &*found : nullptr;
}

CoroutineText::CoroutineText(std::string text)
    : text_{std::move(text)}, tokens_{code_tokens(text_, Language::cpp)} {
    // A #pragma survives preprocessing, and is no part of any statement.
    int pragma_line = 0;
    std::erase_if(tokens_, [&](const Token& it) {
        if (it.kind == Token::Kind::directive) pragma_line = it.line;
        return it.line == pragma_line;
    });
    std::vector<std::size_t> open;
    for (const Token& next : tokens_) {
        const std::size_t index = partners_.size();
        const auto offset = static_cast<std::size_t>(next.text.data() - text_.data());
        positions_.push_back({next.line, static_cast<int>(offset - text_.rfind('\n', offset))});
        partners_.push_back(index);
        if (std::string_view{"({["}.contains(next.text)) open.push_back(index);
        if (!std::string_view{")}]"}.contains(next.text) || open.empty()) continue;
        std::swap(partners_[index], partners_[open.back()]);
        open.pop_back();
    }
}

std::string_view CoroutineText::token(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : std::string_view{};
}

std::size_t CoroutineText::token_at(Position at) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(positions_, at) - positions_.begin()) -
           1;
}

std::size_t CoroutineText::after(std::size_t index) const {
    return (index < partners_.size() ? std::max(index, partners_[index]) : index) + 1;
}

/// Other braces are those of a block or of a braced list.
bool CoroutineText::opens_body(std::size_t brace) const {
    const std::size_t before = token(brace - 1) == "try" ? brace - 2 : brace - 1;
    if (has_word(" ; { } ( : else do consteval ", token(before))) return false;
    if (token(before) == ")") {
        const std::string_view keyword = token(partners_[before] - 1);
        if (has_word(words_with_a_header, keyword) || keyword == "constexpr")
            return false; // if constexpr
    }
    if (token(before) == "]" && token(partners_[before] + 1) == "[") return false; // [[likely]]

    for (std::size_t i = brace + 1; i < partners_[brace]; i = after(i)) {
        if (has_word(" ; if for while switch try ", token(i))) return true;
    }
    return false;
}

const Body* CoroutineText::body_around(Position at) {
    const std::size_t inside = token_at(at);
    for (std::size_t brace = inside; brace < tokens_.size(); --brace) {
        if (token(brace) != "{" || partners_[brace] < inside || !opens_body(brace)) continue;
        const auto [entry, is_new] = bodies_.try_emplace(brace);
        if (is_new) {
            entry->second = {positions_[brace], positions_[partners_[brace]],
                             BodyReader{*this, brace}.locals};
        }
        return &entry->second;
    }
    return nullptr;
}

bool CoroutineText::closes_block(Position at) const {
    const std::size_t index = token_at(at);
    // That of a lambda or a braced list is followed by the rest of its statement.
    return token(index) == "}" && !has_word(" ; , ( ) . ", token(index + 1));
}

bool CoroutineText::spells_call(Position at, std::string_view function) const {
    const std::size_t index = token_at(at);
    std::size_t name = token(index) == "(" ? index - 1 : index;
    if (token(name) == "operator") ++name;
    return token(name) == function && token(name + 1) == "(" &&
           (function != "co_await" || token(name - 1) == "operator");
}

} // namespace tracecmp::source
