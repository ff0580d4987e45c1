#include "tools/views/syntax.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/source/lexer.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::views {
namespace {

// Each list has a space on both sides of every word.
constexpr std::string_view shared_keywords =
    " break case catch class const continue default do else enum explicit extern false for goto if"
    " namespace new operator override private protected public return sizeof static struct switch"
    " this throw true try using virtual volatile while ";
constexpr std::string_view cpp_keywords =
    " alignas alignof and co_await co_return concept const_cast consteval constexpr constinit "
    "decltype"
    " delete dynamic_cast final friend inline mutable noexcept not nullptr or reinterpret_cast"
    " requires static_assert static_cast template thread_local typedef typename union ";
constexpr std::string_view csharp_keywords =
    " abstract as async await base checked delegate event finally fixed foreach implicit in"
    " interface internal is lock nameof null out params partial readonly record ref sealed typeof"
    " unchecked unsafe when where yield ";
constexpr std::string_view shared_types = " bool char double float int long short void ";
constexpr std::string_view cpp_types = " auto signed unsigned ";
constexpr std::string_view csharp_types =
    " byte decimal object sbyte string uint ulong ushort var ";

constexpr int tab_width = 4;

/// `before` and `after` are the text on either side of the word.
Ink ink_of_word(std::string_view word, std::string_view before, std::string_view after,
                bool csharp) {
    if (has_word(shared_keywords, word) || has_word(csharp ? csharp_keywords : cpp_keywords, word))
        return Ink::keyword;
    if (has_word(shared_types, word) || has_word(csharp ? csharp_types : cpp_types, word))
        return Ink::type;
    // C# capitalises methods and properties too; those are called, or follow a dot.
    const bool member = before.ends_with('.') || before.ends_with("->");
    const bool method = csharp && after.starts_with('(') && !before.ends_with("new ");
    return word[0] >= 'A' && word[0] <= 'Z' && !member && !method ? Ink::type : Ink::plain;
}

Ink ink_of(const source::Token& token, std::string_view text, trace::Style style) {
    using enum source::Token::Kind;
    switch (token.kind) {
    case comment: return Ink::comment;
    case literal: return Ink::string;
    case number: return Ink::number;
    case directive: return Ink::keyword;
    case suspension: return Ink::suspension;
    case word:
        return ink_of_word(token.text, {text.begin(), token.text.begin()},
                           {token.text.end(), text.end()}, style == trace::Style::csharp);
    case space:
    case symbol: break;
    }
    return Ink::plain;
}

/// A token may hold tabs, and may span lines.
void add_token(std::string_view text, Look look, Lines& lines) {
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\t\n"), text.size());
        std::string_view piece = text.substr(0, end);
        text.remove_prefix(end);
        if (text.starts_with('\n') && piece.ends_with('\r')) piece.remove_suffix(1);
        Line& line = lines.back().add(piece, look);
        if (text.starts_with('\t'))
            line.add(repeated(" ", tab_width - line.width() % tab_width), look);
        if (text.starts_with('\n')) lines.emplace_back();
        if (!text.empty()) text.remove_prefix(1);
    }
}

} // namespace

Lines highlight(std::string_view text, trace::Style style) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    Lines lines(1);
    for (const source::Token& token : source::tokenize(text, source::language_of(style)))
        add_token(token.text, {ink_of(token, text, style)}, lines);
    if (lines.back().spans().empty()) lines.pop_back();
    return lines;
}

Look point_look(int point) {
    return black_on(
        point_palette.at(static_cast<std::size_t>(std::max(point, 1) - 1) % point_palette.size()));
}

Line point_badge(int point) { return Line{fmt::format("[{}]", point), point_look(point)}; }

} // namespace tracecmp::views
