// Prints statements as C++, either as their author structured them or after the passes of
// tools/lower. What has no translation is refused, and the printing goes on.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "tools/lower/walk.hpp"
#include "tools/port/expression_printer.hpp"
#include "tools/port/lines.hpp"

namespace tracecmp::port {

class BodyPrinter {
public:
    /// All three must outlive it.
    BodyPrinter(MethodScope& scope, Summaries& summaries, Comments& comments);

    /// The statements of a function, without its braces.
    Lines body_of(FunctionId id);
    /// Of a part of a state machine, such as its Dispose.
    Lines statements_of(const lower::Block& block);
    /// For a place that has no room for a statement before it.
    std::string text_of(const Expression& node, ExpressionPrinter::Role role = {});

private:
    // body_printer.cpp has blocks, and the statements that fit on a line.

    /// Gives whether it has declared a temporary, which lives until the next closing brace.
    /// `variables` are those to declare in it.
    bool print(const lower::Block& block, const std::vector<VariableId>& variables,
               bool ends_scope = true);
    void print(const lower::Block& block) { print(block, block.variables); }
    void print(const lower::Statement& statement, bool is_last);
    void print_nested(const lower::Block& block, bool is_last);
    /// Empty for a statement that has others in it.
    std::optional<std::string> simple(const lower::Statement& statement);
    std::string declaration(const lower::Declare& declare);
    std::string yield_text(const lower::Yield& yield);
    std::string exit_text(const lower::Exit& exit);
    std::string jump_text(const lower::Jump& jump);
    std::string lambda_text(FunctionId id);
    /// Prints the temporaries that the expression needs, if there is room for them.
    Code value_of(const Expression& node, ExpressionPrinter::Role role = {});
    void declare_ahead(VariableId id);
    void put(const std::string& code);
    /// Puts braces around the lines from `first` on.
    void enclose(std::size_t first);

    // control_flow.cpp has the rest.

    void print_if(const lower::If& test, const std::string& condition, std::string_view lead = "");
    void print_else(const lower::Block& otherwise);
    void print_loop(const lower::Loop& loop, const std::string& first_clause);
    void print_foreach(const lower::Foreach& loop);
    void print_switch(const lower::Switch& choice);
    /// Gives the labels of each section too.
    std::string selector_of(const lower::Switch& choice, std::vector<Lines>& labels);
    void print_try(const lower::Try& attempt, bool is_last);
    void print_handlers(const lower::Try& attempt);
    std::string heading_of(const lower::Block& handler);
    void controlled(const std::string& heading, const lower::Block& body);
    [[nodiscard]] bool may_throw(const lower::Block& block);

    [[nodiscard]] bool ends_in_goto(std::span<const lower::Statement> statements) const;
    [[nodiscard]] static bool declares(const lower::Block& block, VariableId id);
    [[nodiscard]] bool can_declare_temporaries() const;

    MethodScope& scope_;
    Translation& translation_;
    const lower::Method& method_;
    Comments& comments_;
    ExpressionPrinter expressions_;

    Lines out_;
    int line_ = 0;
    std::optional<FunctionId> function_;
    /// Whether the current statement has needed a temporary.
    bool has_temporary_ = false;
    /// Those that were declared at the top of their block, so that their declaration only assigns.
    std::set<VariableId> declared_ahead_;
    lower::LabelUses labels_;
    std::set<std::string> guard_names_;
    int open_guards_ = 0;
};

} // namespace tracecmp::port
