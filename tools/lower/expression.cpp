#include "tools/lower/expression.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tracecmp::lower {
namespace {

void append(Flow& sequence, Flow next) {
    if (next.kind != Flow::Kind::sequence) {
        sequence.parts.push_back(std::move(next));
    } else {
        std::ranges::move(next.parts, std::back_inserter(sequence.parts));
    }
}

/// Whether an operator stands outside the brackets of this text. `depth` counts those that are
/// open.
bool has_open_operator(std::string_view text, int& depth) {
    for (const char letter : text) {
        if (letter == '(' || letter == '[') ++depth;
        if (letter == ')' || letter == ']') --depth;
        if (letter == '"' || letter == '\'') return true; // Brackets in it would mislead.
        if (depth == 0 && std::string_view{" !%&*+-/<=>?^|~"}.contains(letter)) return true;
    }
    return false;
}

/// Whether it is sure to need no parentheses.
bool is_primary(const Expression& expression) {
    const auto* start = std::get_if<std::string>(&expression.pieces.front());
    if (start != nullptr && start->starts_with('(')) return false; // It may be a cast.
    int depth = 0;
    for (const Piece& piece : expression.pieces) {
        if (std::holds_alternative<LineBreak>(piece)) return false;
        if (std::holds_alternative<LocalFunctionUse>(piece)) ++depth;
        const auto* text = std::get_if<std::string>(&piece);
        if (const auto* both = std::get_if<Phrase>(&piece)) text = &both->csharp;
        if (text != nullptr && has_open_operator(*text, depth)) return false;
    }
    return true;
}

} // namespace

Expression code(Piece piece) { return {.pieces = {std::move(piece)}}; }

Expression generated(std::string name) { return code(GeneratedName{std::move(name)}); }

Expression phrase(std::string csharp, std::string cpp) {
    return code(Phrase{std::move(csharp), std::move(cpp)});
}

Expression operator+(Expression left, Expression right) {
    std::ranges::move(right.pieces, std::back_inserter(left.pieces));
    Flow sequence;
    append(sequence, std::move(left.flow));
    append(sequence, std::move(right.flow));
    return {std::move(left.pieces), std::move(sequence)};
}

Expression operator+(Expression left, std::string_view text) {
    return std::move(left) + code(std::string{text});
}

Expression operator+(std::string_view text, Expression right) {
    return code(std::string{text}) + std::move(right);
}

Expression joined(std::vector<Expression> parts, std::string_view between) {
    Expression all;
    for (Expression& part : parts) {
        if (&part != parts.data()) all = std::move(all) + between;
        all = std::move(all) + std::move(part);
    }
    return all;
}

Expression value_of(VariableId variable) {
    return {{Use{variable}}, {.kind = Flow::Kind::read, .place = {variable}}};
}

Expression assignment(VariableId variable, Expression value) {
    const Expression target{{Use{variable}}, {.kind = Flow::Kind::target, .place = {variable}}};
    const Expression write{.flow = {.kind = Flow::Kind::write, .place = {variable}}};
    return target + " = " + std::move(value) + write;
}

Expression operand(Expression expression) {
    if (expression.pieces.empty() || is_primary(expression)) return expression;
    expression.pieces.emplace(expression.pieces.begin(), "(");
    expression.pieces.emplace_back(")");
    return expression;
}

Expression negated(Expression condition) {
    condition = operand(std::move(condition));
    condition.pieces.emplace(condition.pieces.begin(), "!");
    return {std::move(condition.pieces),
            {.kind = Flow::Kind::negation, .parts = {std::move(condition.flow)}}};
}

} // namespace tracecmp::lower
