// Markdown to HTML, as GitHub reads it. cmark-gfm parses and prints. In between, all that could
// carry a script or make a request is replaced, so an author's text is only ever shown:
//
//   raw HTML   is shown as it was typed
//   a link     leads to the web, or to where the caller says, or else is text with its address
//   an image   is what the caller gives, or else is treated as a link
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tracecmp::views {

struct Heading {
    int level = 1;
    std::string text;
    /// As GitHub makes it, without the #: "2. Edit it" has "2-edit-it". No two are the same.
    std::string anchor;
};

struct CodeBlock {
    /// The first word after the fence, in lower case.
    std::string language;
    std::string text;
    /// Of the first line of `text` in the Markdown, from 1.
    int line = 0;
};

struct MarkdownOutline {
    std::vector<Heading> headings;
    std::vector<CodeBlock> code_blocks;
};

MarkdownOutline outline_of_markdown(std::string_view markdown);

/// The address of a link or an image that is not on the web, with its %20 and so on decoded.
struct LocalAddress {
    /// Empty for a link within the same text.
    std::string path;
    std::string anchor;
    /// Where it stands in the Markdown.
    int line = 0;
};

/// How a text fits into the page that will hold it. What these functions give is trusted.
struct MarkdownSetting {
    /// Gives the URL, or nothing if the page cannot reach it.
    using Resolver = std::function<std::optional<std::string>(const LocalAddress&)>;

    /// A heading's id is this and its anchor.
    std::string id_prefix;
    Resolver link = [](const LocalAddress& /*address*/) { return std::nullopt; };
    Resolver image = link;
    /// The HTML to put after a block.
    std::function<std::string(const CodeBlock&)> after_code = [](const CodeBlock& /*block*/) {
        return "";
    };
    /// If set, a link that leads nowhere is followed by this text, and not by its address.
    std::optional<std::string> in_place_of_address;
};

/// Takes any text. C++ and C# are coloured, by spans whose classes are the names of the inks.
std::string markdown_to_html(std::string_view markdown, const MarkdownSetting& setting = {});

} // namespace tracecmp::views
