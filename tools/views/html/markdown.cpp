#include "tools/views/html/markdown.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <set>

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>
#include <fmt/format.h>
#include <utf8proc.h>

#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"
#include "tools/views/html/markup.hpp"
#include "tools/views/syntax.hpp"

// From cmark-gfm-core-extensions.h, which includes a config.h that is not installed with it.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace tracecmp::views {
namespace markdown {
namespace {

using Node = cmark_node*;
template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Each node comes after its children, so it can be replaced once they have been.
std::vector<Node> nodes_under(Node root) {
    std::vector<Node> nodes;
    const Owned<cmark_iter> walk{cmark_iter_new(root), cmark_iter_free};
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
        Node node = cmark_iter_get_node(walk.get());
        const bool has_children = cmark_node_first_child(node) != nullptr;
        if (cmark_iter_get_event_type(walk.get()) ==
            (has_children ? CMARK_EVENT_EXIT : CMARK_EVENT_ENTER))
            nodes.push_back(node);
    }
    return nodes;
}

/// An author's note to themselves, which no reader of Markdown shows. A block may have more after
/// it.
bool is_html_comment(Node node) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type != CMARK_NODE_HTML_INLINE && type != CMARK_NODE_HTML_BLOCK) return false;
    const std::string_view html = trimmed(cmark_node_get_literal(node));
    return html.starts_with("<!--") &&
           html.substr(std::min(html.find("-->"), html.size())) == "-->";
}

class Document {
public:
    explicit Document(std::string_view text) {
        cmark_gfm_core_extensions_ensure_registered();
        for (const char* name : {"table", "strikethrough", "autolink", "tasklist"})
            cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension(name));
        cmark_parser_feed(parser_.get(), text.data(), text.size());
        root_.reset(cmark_parser_finish(parser_.get()));
        for (Node node : nodes()) {
            if (is_html_comment(node)) cmark_node_free(node);
        }
    }

    [[nodiscard]] std::vector<Node> nodes() const { return nodes_under(root_.get()); }

    /// It prints raw HTML and every link as they are, so the author's must be gone by then.
    [[nodiscard]] std::string html() const {
        const std::unique_ptr<char, void (*)(void*)> html{
            cmark_render_html(root_.get(), CMARK_OPT_UNSAFE,
                              cmark_parser_get_syntax_extensions(parser_.get())),
            std::free};
        return html.get();
    }

private:
    Owned<cmark_parser> parser_{cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free};
    Owned<cmark_node> root_{nullptr, cmark_node_free};
};

CodeBlock code_block_at(Node node) {
    const std::string_view info = cmark_node_get_fence_info(node);
    int fence_length = 0;
    int fence_offset = 0;
    char fence = 0;
    const bool is_fenced = cmark_node_get_fenced(node, &fence_length, &fence_offset, &fence) != 0;
    return {in_lower_case(info.substr(0, info.find_first_of(" \t"))), cmark_node_get_literal(node),
            cmark_node_get_start_line(node) + (is_fenced ? 1 : 0)};
}

/// A node that was made here, and not by the parser, has no place in the text.
bool is_our_html(Node node) {
    return cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE &&
           cmark_node_get_start_line(node) == 0;
}

/// Without its markup.
std::string text_under(Node root) {
    std::string text;
    for (Node node : nodes_under(root)) {
        const char* literal = cmark_node_get_literal(node);
        if (literal != nullptr && !is_our_html(node)) text += literal;
        if (cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK) text += ' ';
    }
    return text;
}

/// Letters, digits, dashes and underscores stay, and a space becomes a dash.
std::string anchor_for(std::string_view text) {
    std::string anchor;
    while (!text.empty()) {
        const auto [code, bytes] = first_code_point(text);
        text.remove_prefix(bytes);
        const auto letter = utf8proc_tolower(static_cast<utf8proc_int32_t>(code.value_or(0)));
        const std::string_view category = utf8proc_category_string(letter);
        if (letter == ' ' || letter == '-') {
            anchor += '-';
        } else if (letter == '_' || std::string_view{"LMN"}.contains(category.front())) {
            std::array<utf8proc_uint8_t, 4> encoded{};
            anchor.append(encoded.begin(),
                          encoded.begin() + utf8proc_encode_char(letter, encoded.data()));
        }
    }
    return anchor;
}

/// Call it for the headings in their order.
Heading heading_at(Node node, std::set<std::string>& anchors) {
    Heading heading{cmark_node_get_heading_level(node), text_under(node)};
    const std::string wanted = heading.anchor = anchor_for(heading.text);
    for (int n = 1; !anchors.insert(heading.anchor).second; ++n)
        heading.anchor = fmt::format("{}-{}", wanted, n);
    return heading;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view digits = text.substr(at + 1, 2);
        unsigned char byte = 0;
        const bool is_escape =
            text[at] == '%' && digits.size() == 2 &&
            std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
        decoded += is_escape ? static_cast<char>(byte) : text[at];
        if (is_escape) at += 2;
    }
    return decoded;
}

bool is_on_the_web(std::string_view url) {
    const std::string lower = in_lower_case(url);
    return lower.starts_with("https://") || lower.starts_with("http://") ||
           lower.starts_with("mailto:");
}

/// Nothing if it has a scheme, such as javascript:, or if `resolve` does not know it.
std::optional<std::string> resolved(Node link, const MarkdownSetting::Resolver& resolve) {
    const std::string_view url = cmark_node_get_url(link);
    if (url.substr(0, url.find_first_of("/#")).contains(':')) return std::nullopt;
    const std::size_t hash = std::min(url.find('#'), url.size());
    return resolve({percent_decoded(url.substr(0, std::min(hash, url.find('?')))),
                    percent_decoded(url.substr(std::min(hash + 1, url.size()))),
                    cmark_node_get_start_line(link)});
}

Node new_node(cmark_node_type type, const std::string& literal) {
    Node node = cmark_node_new(type);
    cmark_node_set_literal(node, literal.c_str());
    return node;
}

void replace(Node old, Node fresh) {
    cmark_node_replace(old, fresh);
    cmark_node_free(old);
}

/// Leaves its children in its place, between two pieces of HTML.
void replace_tags(Node link, const std::string& opening, const std::string& closing) {
    cmark_node_insert_before(link, new_node(CMARK_NODE_HTML_INLINE, opening));
    while (Node child = cmark_node_first_child(link)) cmark_node_insert_before(link, child);
    replace(link, new_node(CMARK_NODE_HTML_INLINE, closing));
}

std::string title_attribute(Node link) {
    const std::string_view title = cmark_node_get_title(link);
    return title.empty() ? "" : fmt::format(R"( title="{}")", as_html(title));
}

/// `target` is for an address that is not on the web.
void rewrite_link(Node link, const std::optional<std::string>& target,
                  const std::optional<std::string>& in_place_of_address = std::nullopt) {
    const std::string url = cmark_node_get_url(link);
    const bool shows_url = url.ends_with(text_under(link)) && !text_under(link).empty();
    const std::string address =
        shows_url || url.empty()
            ? ""
            : fmt::format(R"(<span class="address"> ({}{})</span>)",
                          as_html(printable(url.substr(0, 200))), url.size() > 200 ? "…" : "");
    if (target) {
        replace_tags(link,
                     fmt::format(R"(<a href="{}"{}>)", as_html(*target), title_attribute(link)),
                     "</a>");
    } else if (is_on_the_web(url)) {
        replace_tags(link,
                     fmt::format(R"(<a href="{}"{} target="_blank" rel="noreferrer">)",
                                 as_html(url), title_attribute(link)),
                     address + "</a>");
    } else {
        replace_tags(link, R"(<span class="elsewhere">)",
                     (in_place_of_address ? as_html(*in_place_of_address) : address) + "</span>");
    }
}

void rewrite_image(Node image, const std::optional<std::string>& source) {
    if (!source) {
        if (cmark_node_first_child(image) == nullptr)
            cmark_node_append_child(image, new_node(CMARK_NODE_TEXT, "a picture"));
        rewrite_link(image, std::nullopt);
        return;
    }
    replace(image, new_node(CMARK_NODE_HTML_INLINE,
                            fmt::format(R"(<img src="{}" alt="{}"{}>)", as_html(*source),
                                        as_html(text_under(image)), title_attribute(image))));
}

void rewrite_heading(Node node, int level, const std::string& id) {
    Node tags = cmark_node_new(CMARK_NODE_CUSTOM_BLOCK);
    cmark_node_set_on_enter(tags, fmt::format(R"(<h{} id="{}">)", level, as_html(id)).c_str());
    cmark_node_set_on_exit(tags, fmt::format("</h{}>", level).c_str());
    while (Node child = cmark_node_first_child(node)) cmark_node_append_child(tags, child);
    replace(node, tags);
}

std::string coloured(const CodeBlock& block) {
    const bool is_csharp = has_word(" csharp cs c# ", block.language);
    if (!is_csharp && !has_word(" cpp c++ cxx cc hpp h c ", block.language))
        return as_html(block.text);
    std::string html;
    for (const Line& line :
         highlight(block.text, is_csharp ? trace::Style::csharp : trace::Style::other)) {
        for (const auto& [text, look] : line.spans()) {
            const Ink ink = std::get<Ink>(look.ink);
            html += ink == Ink::plain
                        ? as_html(text)
                        : fmt::format(R"(<span class="{}">{}</span>)", name_of(ink), as_html(text));
        }
        html += '\n';
    }
    return html;
}

Node code_node(const CodeBlock& block, const std::string& after) {
    return new_node(CMARK_NODE_HTML_BLOCK,
                    fmt::format("<pre><code>{}</code></pre>\n{}", coloured(block), after));
}

} // namespace
} // namespace markdown

MarkdownOutline outline_of_markdown(std::string_view markdown) {
    const markdown::Document document{markdown};
    MarkdownOutline outline;
    std::set<std::string> anchors;
    for (cmark_node* node : document.nodes()) {
        if (cmark_node_get_type(node) == CMARK_NODE_HEADING)
            outline.headings.push_back(markdown::heading_at(node, anchors));
        if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK)
            outline.code_blocks.push_back(markdown::code_block_at(node));
    }
    return outline;
}

std::string markdown_to_html(std::string_view markdown, const MarkdownSetting& setting) {
    using namespace markdown;
    const std::vector<Heading> headings = outline_of_markdown(markdown).headings;
    auto heading = headings.begin();
    const Document document{markdown};
    for (Node node : document.nodes()) {
        switch (cmark_node_get_type(node)) {
        case CMARK_NODE_HTML_INLINE:
            replace(node, new_node(CMARK_NODE_TEXT, cmark_node_get_literal(node)));
            break;
        case CMARK_NODE_HTML_BLOCK:
            replace(node, code_node({.text = cmark_node_get_literal(node)}, ""));
            break;
        case CMARK_NODE_CODE_BLOCK: {
            const CodeBlock block = code_block_at(node);
            replace(node, code_node(block, setting.after_code(block)));
            break;
        }
        case CMARK_NODE_HEADING:
            rewrite_heading(node, heading->level, setting.id_prefix + heading->anchor);
            ++heading;
            break;
        case CMARK_NODE_LINK:
            rewrite_link(node, resolved(node, setting.link), setting.in_place_of_address);
            break;
        case CMARK_NODE_IMAGE: rewrite_image(node, resolved(node, setting.image)); break;
        default: break;
        }
    }
    return document.html();
}

} // namespace tracecmp::views
