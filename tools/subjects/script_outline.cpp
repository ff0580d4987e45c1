#include "tools/subjects/script_outline.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <fmt/ranges.h>

#include "tools/subjects/user_file.hpp"
#include "tools/trace/lexer.hpp"

namespace tracecmp::subjects {
namespace {

/// The words and symbols of a declaration, up to its brace or semicolon.
using Heading = std::span<const std::string_view>;

/// What follows the word `namespace`, as in "Game.Effects.". Empty if the heading lacks that word.
std::string namespace_in(Heading heading) {
    const auto word = std::ranges::find(heading, "namespace");
    return word == heading.end() ? "" : fmt::format("{}.", fmt::join(word + 1, heading.end(), ""));
}

/// Empty unless the heading declares a type that is not partial. `Pool` and `Pool<T>` are two
/// types.
std::string type_in(Heading heading) {
    constexpr std::array<std::string_view, 4> keywords{"class", "struct", "interface", "enum"};
    const auto keyword = std::ranges::find_first_of(heading, keywords);
    if (heading.end() - keyword < 2 || std::ranges::contains(heading, "partial")) return {};
    const bool is_generic = heading.end() - keyword > 2 && keyword[2] == "<";
    return std::string{keyword[1]} + (is_generic ? "<>" : "");
}

/// Follows the declarations of a file, a word or a symbol at a time.
class Outliner {
public:
    void read(std::string_view token, bool is_conditional) {
        outline.uses_unity |= token == "UnityEngine" || token == "TMPro";
        if (!std::string_view{"{};"}.contains(token)) {
            heading_.push_back(token);
            return;
        }
        const bool is_outermost = !std::ranges::contains(braces_, "");
        if (token == "{") {
            const std::string type = type_in(heading_);
            if (!type.empty() && is_outermost && !is_conditional)
                outline.types.insert(
                    fmt::format("{}{}{}", file_namespace_, fmt::join(braces_, ""), type));
            braces_.push_back(namespace_in(heading_));
        } else if (token == ";") {
            if (is_outermost && std::ranges::contains(heading_, "using"))
                outline.usings += fmt::format("{}\n", fmt::join(heading_, " "));
            file_namespace_ += namespace_in(heading_);
        } else if (!braces_.empty()) {
            braces_.pop_back();
        }
        heading_.clear();
    }

    ScriptOutline outline;

private:
    std::vector<std::string_view> heading_;
    /// For each open brace, the namespace that it opens, or else nothing.
    std::vector<std::string> braces_;
    std::string file_namespace_;
};

} // namespace

ScriptOutline outline_of(const std::filesystem::path& file) {
    using enum trace::Token::Kind;
    const std::string text = read_source(file).text;
    Outliner outliner;
    int open_conditions = 0;
    int directive_line = 0;
    for (const trace::Token& token : tokenize(text, trace::Language::csharp)) {
        if (token.kind == directive) directive_line = token.line;
        if (token.text == "#if") ++open_conditions;
        if (token.text == "#endif") --open_conditions;
        if (token.line != directive_line && (token.kind == word || token.kind == symbol))
            outliner.read(token.text, open_conditions != 0);
    }
    return outliner.outline;
}

} // namespace tracecmp::subjects
