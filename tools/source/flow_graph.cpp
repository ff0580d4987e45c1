#include "tools/source/flow_graph.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "tools/source/lexer.hpp"
#include "tools/source/suspension_points.hpp"

namespace tracecmp::source {
namespace {

/// Builds the graph by recursive descent. Each function for a statement takes the node from which
/// control comes, and gives the node from which it goes on. Any text is taken.
class FlowReader {
public:
    using Id = FlowGraph::Id;
    using Kind = FlowGraph::Node::Kind;

    FlowReader(const trace::Identity& run, int state, std::set<int> sure_awaits)
        : is_machine_{run.style == trace::Style::lowered}, state_{std::to_string(state)},
          sure_lines_{std::move(sure_awaits)} {
        int directive_line = 0;
        for (const Token& token : code_tokens(run.source.text, language_of(run.style))) {
            if (token.kind == Token::Kind::directive) directive_line = token.line;
            if (token.line != directive_line) tokens_.push_back(token);
        }
        if (!is_machine_) return;
        for (const trace::SuspensionPoint& point : find_suspension_points(run.source, run.style))
            sure_lines_.insert(point.line);
    }

    /// It has no nodes if the text is nested too deeply to be read.
    FlowGraph read() && {
        while (at_ < tokens_.size()) read_function({});
        return is_too_deep_ ? FlowGraph{} : std::move(graph_);
    }

private:
    static constexpr int deepest_nesting = 200;

    /// Where the jumps of a statement lead.
    struct Targets {
        Id of_break = 0;
        Id of_continue = 0;
        /// The head of the innermost switch, from which its cases are reached.
        std::optional<Id> cases;
        /// It is a machine's `switch (state)`, so the case that it takes is known.
        bool is_dispatch = false;
    };

    [[nodiscard]] std::string_view text(std::size_t index) const {
        return index < tokens_.size() ? tokens_[index].text : std::string_view{};
    }

    /// The index after a token, or after all that it encloses if it opens a bracket.
    [[nodiscard]] std::size_t after(std::size_t index) const {
        for (int depth = 0; index < tokens_.size();) {
            const std::string_view token = text(index++);
            if (token == "(" || token == "[" || token == "{") ++depth;
            if (token == ")" || token == "]" || token == "}") --depth;
            if (depth <= 0) break;
        }
        return index;
    }

    Id add_node(int first_line = 0, int last_line = 0, Kind kind = Kind::plain) {
        graph_.nodes.push_back({function_, first_line, last_line, kind});
        return graph_.nodes.size() - 1;
    }

    /// Gives `to`.
    Id link(Id from, Id to) {
        graph_.nodes[from].next.push_back(to);
        graph_.nodes[to].previous.push_back(from);
        return to;
    }

    Id label(std::string_view name) {
        const auto [known, is_new] = labels_.try_emplace({function_, name});
        if (is_new) known->second = add_node();
        return known->second;
    }

    /// function: '{' statement* '}'
    void read_function(std::string_view name) {
        const std::size_t outer = std::exchange(function_, graph_.functions.size());
        const Id entry = add_node();
        const Id exit = add_node();
        graph_.functions.push_back({name, entry, exit});
        link(read_block(entry, {exit, exit}), exit);
        function_ = outer;
    }

    /// block: '{' statement* '}'. The file itself is a block without its braces.
    Id read_block(Id from, const Targets& targets) {
        if (text(at_) == "{") from = read_token(from);
        while (at_ < tokens_.size() && text(at_) != "}") from = read_statement(from, targets);
        return read_token(from);
    }

    Id read_token(Id from) {
        if (at_ >= tokens_.size()) return from;
        const int line = tokens_[at_++].line;
        return link(from, add_node(line, line));
    }

    [[nodiscard]] bool suspends_at(std::size_t index) const {
        if (!is_machine_) return tokens_[index].kind == Token::Kind::suspension;
        return text(index) == "state" && text(index + 1) == "=" &&
               sure_lines_.contains(tokens_[index].line);
    }

    /// The tokens up to `end`, as one piece of straight code.
    Id read_code(Id from, std::size_t end) {
        end = std::min(end, tokens_.size());
        if (at_ >= end) return from;
        const int first = tokens_[at_].line;
        const int last = tokens_[end - 1].line;
        bool suspends = false;
        bool is_sure = false;
        std::string_view name;
        while (at_ < end) {
            if (text(at_) == "{") {
                read_function(name);
                continue;
            }
            if (name.empty() && text(at_ + 1) == "(") name = text(at_);
            if (suspends_at(at_)) {
                suspends = true;
                is_sure |= !text(at_).ends_with("await") || sure_lines_.contains(tokens_[at_].line);
            }
            if (text(at_) == "elements_of") is_sure = false; // There may be no elements.
            ++at_;
        }
        if (!suspends) return link(from, add_node(first, last));
        const Id before = link(from, add_node(first, last, Kind::before_suspension));
        const Id resumed = add_node(first, last, Kind::after_suspension);
        return is_sure ? resumed : link(before, resumed);
    }

    /// head: word* '(' ... ')'
    Id read_head(Id from) {
        std::size_t open = at_;
        while (open < tokens_.size() && text(open) != "(" && text(open) != "{") ++open;
        return read_code(from, text(open) == "(" ? after(open) : open);
    }

    /// simple: ... ';', or a definition, which ends with its closing brace.
    Id read_simple(Id from) {
        std::size_t end = at_;
        while (end < tokens_.size() && text(end) != "}") {
            const std::string_view token = text(end);
            end = after(end);
            const bool goes_on =
                text(end).size() == 1 && std::string_view{";,.()?:+-*/|&<>="}.contains(text(end));
            if (token == ";" || (token == "{" && !goes_on)) break;
        }
        return read_code(from, end);
    }

    Id read_statement(Id from, const Targets& targets) {
        is_too_deep_ |= ++depth_ > deepest_nesting;
        if (is_too_deep_) at_ = tokens_.size();
        const Id end = read_by_first_word(from, targets);
        --depth_;
        return end;
    }

    Id read_by_first_word(Id from, const Targets& targets) {
        const std::size_t first = text(at_) == "await" ? at_ + 1 : at_;
        const std::string_view word = text(first);
        const std::string_view second = text(first + 1);
        if (word == "{" && first == at_) return read_block(from, targets);
        if (word == "if") return read_if(from, targets);
        if (word == "while" || word == "for" || word == "foreach") return read_loop(from, targets);
        if (word == "do") return read_do(from, targets);
        if (word == "switch") return read_switch(from, targets);
        if (word == "try") return read_try(from, targets);
        if (word == "case" || (second == ":" && text(first + 2) != ":"))
            return read_label(from, targets);
        if (((word == "using" || word == "lock" || word == "fixed") && second == "(") ||
            ((word == "checked" || word == "unchecked" || word == "unsafe") && second == "{"))
            return read_statement(read_head(from), targets);
        return read_jump_or_simple(from, targets);
    }

    /// if: head statement ('else' statement)?
    Id read_if(Id from, const Targets& targets) {
        const Id condition = read_head(from);
        const Id end = link(read_statement(condition, targets), add_node());
        if (text(at_) != "else") return link(condition, end);
        return link(read_statement(read_token(condition), targets), end);
    }

    /// loop: head statement
    Id read_loop(Id from, Targets targets) {
        targets.of_continue = link(from, add_node());
        const Id condition = read_head(targets.of_continue);
        targets.of_break = link(condition, add_node());
        link(read_statement(condition, targets), targets.of_continue);
        return targets.of_break;
    }

    /// do: 'do' statement simple
    Id read_do(Id from, Targets targets) {
        const Id top = read_token(from);
        targets.of_continue = add_node();
        targets.of_break = add_node();
        const Id condition = read_simple(link(read_statement(top, targets), targets.of_continue));
        link(condition, top);
        return link(condition, targets.of_break);
    }

    /// switch: head statement
    Id read_switch(Id from, Targets targets) {
        targets.is_dispatch = is_machine_ && text(at_ + 2) == "state" && text(at_ + 3) == ")";
        const Id head = read_head(from);
        targets.cases = head;
        targets.of_break = add_node();
        if (!targets.is_dispatch) link(head, targets.of_break);
        return link(read_statement(add_node(), targets), targets.of_break);
    }

    /// label: ('case' ... | word) ':'
    Id read_label(Id from, const Targets& targets) {
        const std::string_view word = text(at_);
        const bool is_taken = !targets.is_dispatch || text(at_ + 1) == state_;
        std::size_t colon = at_;
        while (colon < tokens_.size() &&
               (text(colon) != ":" || text(colon + 1) == ":" || text(colon - 1) == ":"))
            ++colon;
        const bool is_case = word == "case" || word == "default";
        const Id start = link(from, is_case ? add_node() : label(word));
        if (is_case && is_taken && targets.cases) link(*targets.cases, start);
        return read_code(start, colon + 1);
    }

    /// try: 'try' block (head block)* ('finally' block)?
    Id read_try(Id from, const Targets& targets) {
        const Id first = read_token(from);
        const Id end = link(read_statement(first, targets), add_node());
        const Id thrown = add_node();
        for (Id id = first; id < end; ++id) {
            if (graph_.nodes[id].function == function_) link(id, thrown);
        }
        while (text(at_) == "catch") {
            std::size_t open = at_;
            while (open < tokens_.size() && text(open) != "{") open = after(open);
            link(read_statement(read_code(thrown, open), targets), end);
        }
        if (text(at_) != "finally") return end;

        const Id cleanup = read_token(end);
        const Id cleaned = read_statement(cleanup, targets);
        // A jump may leave the try, and then goes by way of the finally block.
        for (Id id = first; id < cleanup; ++id) {
            if (graph_.nodes[id].kind != Kind::jump || graph_.nodes[id].function != function_)
                continue;
            link(id, cleanup);
            link(cleaned, id);
        }
        return cleaned;
    }

    /// Where the statement at the cursor jumps to, if it does. For a throw, that is a dead end.
    std::optional<Id> jump_target(const Targets& targets) {
        const std::string_view word = text(at_);
        const std::string_view second = text(at_ + 1);
        if (word == "break") return targets.of_break;
        if (word == "continue") return targets.of_continue;
        if (word == "throw") return add_node();
        if (word == "return" || word == "co_return" || (word == "yield" && second == "break"))
            return graph_.functions[function_].exit;
        if (word != "goto") return {};
        return second == "case" || second == "default" ? targets.cases : label(second);
    }

    Id read_jump_or_simple(Id from, const Targets& targets) {
        const std::optional<Id> target = jump_target(targets);
        const Id end = read_simple(from);
        if (!target) return end;
        link(link(end, add_node(0, 0, Kind::jump)), *target);
        return add_node();
    }

    bool is_machine_;
    std::string state_;
    /// The lines at which a step that gets there is sure to end.
    std::set<int> sure_lines_;
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool is_too_deep_ = false;
    FlowGraph graph_;
    std::size_t function_ = 0;
    std::map<std::pair<std::size_t, std::string_view>, Id> labels_;
};

} // namespace

FlowGraph flow_graph_of(const trace::Identity& run, int state, const std::set<int>& sure_awaits) {
    return FlowReader{run, state, sure_awaits}.read();
}

} // namespace tracecmp::source
