#include "tools/port/body_printer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/lower/walk.hpp"

namespace tracecmp::port {
namespace {

using lower::Block;
using lower::Statement;
using Role = ExpressionPrinter::Role;

} // namespace

BodyPrinter::BodyPrinter(MethodScope& scope, Summaries& summaries, Comments& comments)
    : scope_{scope}, translation_{scope.translation}, method_{scope.method}, comments_{comments},
      expressions_{scope, summaries, [this](FunctionId id) { return lambda_text(id); }} {}

Lines BodyPrinter::body_of(FunctionId id) {
    const lower::Function& function = method_.functions[id];
    const auto outer = std::exchange(function_, id);
    Lines lines;
    for (const VariableId parameter : function.parameters) {
        if (!scope_.is_shared(parameter)) continue;
        lines.add(fmt::format("const Shared<{0}> {1}{{{2}}};",
                              scope_.type_of(method_.variables[parameter].type),
                              scope_.name_of(parameter), scope_.name_as_passed(parameter)));
    }
    lines.add(statements_of(function.body));
    function_ = outer;
    return lines;
}

Lines BodyPrinter::statements_of(const Block& block) {
    labels_.add(block);
    Lines outer = std::exchange(out_, {});
    const int outer_line = line_;
    print(block);
    line_ = outer_line;
    return std::exchange(out_, std::move(outer));
}

std::string BodyPrinter::text_of(const Expression& node, Role role) {
    return expressions_.root(node, role, nullptr).text;
}

// C++ allows no jump past a declaration. So in a block with labels, the variables come first, and a
// statement's temporaries get braces.
bool BodyPrinter::print(const Block& block, const std::vector<VariableId>& variables,
                        bool ends_scope) {
    const bool is_jumped_in = has_label(block);
    for (const VariableId id : variables) {
        if (is_jumped_in || !declares(block, id)) declare_ahead(id);
    }
    const bool outer = has_temporary_;
    bool has_any = false;
    for (const Statement& statement : block.statements) {
        // The passes end each body with a return, even after a loop that is never left.
        if (translation_.is_machine() && statement.is<lower::Exit>() &&
            ends_in_goto({block.statements.data(), &statement}))
            continue;
        const bool is_last = ends_scope && &statement == &block.statements.back();
        const std::size_t first = out_.size();
        has_temporary_ = false;
        print(statement, is_last);
        if (has_temporary_ && is_jumped_in) enclose(first);
        has_any |= has_temporary_ && !is_jumped_in;
        if (is_last && !out_.empty() && out_.back().code.ends_with(':')) out_.back().code += ';';
    }
    has_temporary_ = outer;
    return has_any;
}

void BodyPrinter::print(const Statement& statement, bool is_last) {
    line_ = translation_.place.line = statement.line;
    comments_.add_leading(line_, out_, scope_.closures == Closures::as_written);
    if (const std::optional<std::string> text = simple(statement)) {
        if (!text->empty()) put(*text);
    } else if (const auto* label = statement.as<lower::Label>()) {
        if (labels_.jumped_to.contains(label->label))
            put(translation_.legal_name(method_.labels[label->label]) + ':');
    } else if (const auto* block = statement.as<Block>()) {
        print_nested(*block, is_last);
    } else if (const auto* test = statement.as<lower::If>()) {
        print_if(*test, value_of(test->condition).text);
    } else if (const auto* loop = statement.as<lower::Loop>()) {
        print_loop(*loop, ";");
    } else if (const auto* walk = statement.as<lower::Foreach>()) {
        print_foreach(*walk);
    } else if (const auto* choice = statement.as<lower::Switch>()) {
        print_switch(*choice);
    } else if (const auto* attempt = statement.as<lower::Try>()) {
        print_try(*attempt, is_last);
    } else if (statement.is<lower::Using, lower::Lock>()) {
        translation_.refuse(statement.is<lower::Lock>() ? "a `lock` statement"
                                                        : "a `using` statement");
        each_block(statement, [&](const Block& body) { print(body); });
    }
}

/// A block needs braces only to end the scope of its locals, or of a guard.
void BodyPrinter::print_nested(const Block& block, bool is_last) {
    // A block that holds only a `for` and its initializer is printed as one `for`.
    const lower::Loop* loop = counted_loop_in(block);
    if (loop != nullptr && loop->iteration.variables.empty() &&
        (block.variables.empty()
             ? block.statements.front().is<lower::Evaluate>()
             : block.variables.size() == 1 && declares(block, block.variables.front()))) {
        const std::string clause = simple(block.statements.front()).value_or("");
        print_loop(*loop, clause.empty() ? ";" : clause);
        return;
    }
    const auto is_local = [&](VariableId id) { return method_.variables[id].is_on_stack(); };
    const bool ends_in_guard =
        !block.statements.empty() && block.statements.back().is<lower::Try>();
    const bool needs_braces = std::ranges::any_of(block.variables, is_local) || has_label(block) ||
                              (ends_in_guard && !is_last);
    const std::size_t first = out_.size();
    if (print(block, block.variables, needs_braces || is_last) || needs_braces) enclose(first);
}

std::optional<std::string> BodyPrinter::simple(const Statement& statement) {
    if (const auto* plain = statement.as<lower::Evaluate>())
        return value_of(plain->expression, Role::discarded).text + ';';
    if (const auto* declare = statement.as<lower::Declare>()) return declaration(*declare);
    if (const auto* yield = statement.as<lower::Yield>()) return yield_text(*yield);
    if (const auto* exit = statement.as<lower::Exit>()) return exit_text(*exit);
    if (const auto* jump = statement.as<lower::Jump>()) return jump_text(*jump);
    return std::nullopt;
}

std::string BodyPrinter::declaration(const lower::Declare& declare) {
    const VariableId id = declare.variable;
    const lower::Variable& variable = method_.variables[id];
    const std::string value = declare.value ? value_of(*declare.value).text : "";
    const bool is_shared = scope_.is_shared(id);
    if (!variable.is_on_stack() || declared_ahead_.contains(id))
        return declare.value
                   ? fmt::format("{}{} = {};", is_shared ? "*" : "", scope_.storage_of(id), value)
                   : "";

    const std::string type = scope_.type_of(variable.type);
    const std::string name = scope_.name_of(id);
    if (is_shared) return fmt::format("const Shared<{}> {}{{{}}};", type, name, value);
    if (!declare.value && translation_.type(variable.type.id).is_exception())
        translation_.refuse("an exception that is declared without a value");
    if (!declare.value) return fmt::format("{}{} {}{{}};", scope_.attribute_of(id), type, name);
    const bool is_const =
        variable.kind == lower::Variable::Kind::local && !scope_.uses.changed.contains(id);
    return fmt::format("{}{}{} {} = {};", scope_.attribute_of(id), is_const ? "const " : "", type,
                       name, value);
}

std::string BodyPrinter::yield_text(const lower::Yield& yield) {
    if (method_.functions[*function_].iterator->is_enumerable)
        return "co_yield " + value_of(yield.value).text + ';';
    const Code value = value_of(yield.value, Role::yielded);
    // co_await binds tightly, and co_yield does not.
    return translation_.variant == Variant::awaitable
               ? "co_await " + value.as(Precedence::unary) + ';'
               : "co_yield " + value.text + ';';
}

std::string BodyPrinter::exit_text(const lower::Exit& exit) {
    if (exit.kind == lower::Exit::Kind::yield_break) return "co_return;";
    const bool throws = exit.kind == lower::Exit::Kind::throw_value;
    if (!exit.value) return throws ? "throw;" : "return;";
    const std::string value = value_of(*exit.value, throws ? Role::thrown : Role::value).text;
    const Expression& node = without_conversions(*exit.value);
    if (throws) {
        const bool is_new = node.member && translation_.member(*node.member).is_constructor();
        return is_new ? "throw " + value + ';' : "throw_again(" + value + ");";
    }
    // A variable that is returned would be moved from, and a finally block may still use it.
    const bool must_copy =
        open_guards_ > 0 && node.kind == Expression::Kind::variable && !scope_.is_shared(node.id);
    return must_copy ? "return auto(" + value + ");" : "return " + value + ';';
}

std::string BodyPrinter::jump_text(const lower::Jump& jump) {
    std::string text = "goto " + translation_.legal_name(method_.labels[jump.label]);
    if (labels_.form_of(jump) == lower::Jump::Form::break_out) text = "break";
    if (labels_.form_of(jump) == lower::Jump::Form::continue_loop) text = "continue";
    return jump.condition ? fmt::format("if ({}) {};", text_of(*jump.condition), text) : text + ';';
}

/// All of it but its captures.
std::string BodyPrinter::lambda_text(FunctionId id) {
    const int outer_guards = std::exchange(open_guards_, 0);
    const int outer_line = translation_.place.line;
    const Lines body = body_of(id);
    open_guards_ = outer_guards;
    translation_.place.line = outer_line;

    std::string text;
    if (!method_.functions[id].parameters.empty())
        text = '(' + scope_.parameters_of(id, /*is_definition=*/true) + ')';
    if (body.size() == 1 && body.front().comment.empty())
        return text + " { " + body.front().code + " }";
    if (const std::string result = scope_.result_of(id); result != "void") text += " -> " + result;
    if (body.empty()) return text + " {}";
    text += " {\n";
    // The text is split into lines again, so a comment goes before its code.
    for (const Line& line : body) {
        if (!line.comment.empty()) text += "// " + line.comment + '\n';
        if (!line.code.empty() || line.comment.empty()) text += line.code + '\n';
    }
    return text + '}';
}

Code BodyPrinter::value_of(const Expression& node, Role role) {
    ExpressionPrinter::Statements before;
    Code value = expressions_.root(node, role, can_declare_temporaries() ? &before : nullptr);
    for (const std::string& statement : before) put(statement);
    has_temporary_ |= !before.empty();
    return value;
}

/// Not in a machine, whose cases would jump past the declarations.
bool BodyPrinter::can_declare_temporaries() const {
    return scope_.closures == Closures::as_written;
}

void BodyPrinter::declare_ahead(VariableId id) {
    if (!method_.variables[id].is_on_stack() || declared_ahead_.contains(id)) return;
    out_.add(declaration({id}), {scope_.member.place.file, method_.variables[id].line});
    declared_ahead_.insert(id);
}

void BodyPrinter::put(const std::string& code) {
    const std::size_t first = out_.size();
    out_.add(code, {scope_.member.place.file, line_});
    comments_.add_trailing(line_, out_[first]);
}

void BodyPrinter::enclose(std::size_t first) {
    out_.insert(out_.begin() + static_cast<std::ptrdiff_t>(first), Line{"{"});
    out_.add("}");
}

/// A label that nothing jumps to is not printed, and so does not count.
bool BodyPrinter::ends_in_goto(std::span<const Statement> statements) const {
    if (statements.empty()) return false;
    const Statement& last = statements.back();
    if (const auto* block = last.as<Block>()) return ends_in_goto(block->statements);
    if (const auto* jump = last.as<lower::Jump>()) return !jump->condition;
    const auto* label = last.as<lower::Label>();
    return label != nullptr && !labels_.jumped_to.contains(label->label) &&
           ends_in_goto(statements.first(statements.size() - 1));
}

bool BodyPrinter::declares(const Block& block, VariableId id) {
    return std::ranges::any_of(block.statements, [&](const Statement& statement) {
        const auto* declare = statement.as<lower::Declare>();
        const auto* caught = statement.as<lower::Catch>();
        return (declare != nullptr && declare->variable == id) ||
               (caught != nullptr && caught->variable == id);
    });
}

} // namespace tracecmp::port
