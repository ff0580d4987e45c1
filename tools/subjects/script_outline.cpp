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

} // namespace

ScriptOutline outline_of(const std::filesystem::path& file) {
    using enum trace::Token::Kind;
    const std::string text = read_source(file).text;
    ScriptOutline outline;
    std::vector<std::string_view> heading;
    // For each open brace, the namespace that it opens, or else nothing.
    std::vector<std::string> braces;
    std::string file_namespace;
    int open_conditions = 0;
    int directive_line = 0;

    for (const trace::Token& token : tokenize(text, trace::Language::csharp)) {
        if (token.kind == directive) directive_line = token.line;
        if (token.text == "#if") ++open_conditions;
        if (token.text == "#endif") --open_conditions;
        if (token.line == directive_line || (token.kind != word && token.kind != symbol)) continue;
        outline.uses_unity |= token.text == "UnityEngine" || token.text == "TMPro";
        if (!std::string_view{"{};"}.contains(token.text)) {
            heading.push_back(token.text);
            continue;
        }

        if (token.text == "{") {
            const std::string type = type_in(heading);
            if (!type.empty() && open_conditions == 0 && !std::ranges::contains(braces, ""))
                outline.types.insert(
                    fmt::format("{}{}{}", file_namespace, fmt::join(braces, ""), type));
            braces.push_back(namespace_in(heading));
        }
        if (token.text == "}" && !braces.empty()) braces.pop_back();
        if (!heading.empty() && heading.front() == "using" && !std::ranges::contains(braces, ""))
            outline.usings += fmt::format("{}\n", fmt::join(heading, " "));
        if (token.text == ";") file_namespace += namespace_in(heading);
        heading.clear();
    }
    return outline;
}

} // namespace tracecmp::subjects
