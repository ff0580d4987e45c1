#include "tools/lower/fates.hpp"

#include <map>

#include <fmt/format.h>

#include "tools/lower/names.hpp"
#include "tools/lower/walk.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::lower {
namespace {

std::string crossing(const Life& life, int written_line) {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> points;
    points.reserve(life.points.size());
    for (const int point : life.points) points.push_back(fmt::format("[{}]", point));
    if (points.size() > most_named) {
        points.resize(most_named - 1);
        points.push_back(fmt::format("{} more yields", life.points.size() - points.size()));
    }
    return fmt::format("is written at line {}, crosses {} and is read at line {}", written_line,
                       listed(points), life.read_line);
}

/// What the analysis found, as the middle of a sentence about the variable.
std::string finding(const Variable& variable, const Life& life) {
    switch (life.kind) {
    case Life::Kind::never_read: return variable.is_argument() ? "is never used" : "is never read";
    case Life::Kind::short_lived:
        return fmt::format("is written at line {} and read with no yield in between",
                           life.written_line);
    case Life::Kind::written_again:
        return fmt::format("is written again at line {} before it is read", life.written_line);
    case Life::Kind::argument:
        return fmt::format("is used at line {}, after the call has returned", life.read_line);
    case Life::Kind::crosses_yield:
        return crossing(life, life.written_line != 0 ? life.written_line : variable.line);
    case Life::Kind::used_in_finally:
        return fmt::format("is used at line {} by a finally block, which becomes a method",
                           life.read_line);
    }
    std::unreachable();
}

/// The first variable that had a field.
struct Sharer {
    std::string subject;
    int line = 0;

    [[nodiscard]] std::string seen_from(const Variable& later) const {
        const bool is_namesake = subject == fmt::format("`{}`", later.name);
        return is_namesake ? fmt::format("the {} of line {}", subject, line) : subject;
    }
};

class Explainer {
public:
    Explainer(const Method& method, const Lives& lives) : method_{method}, lives_{lives} {}

    void explain(VariableId id) {
        const Variable& variable = method_.variables[id];
        if (variable.owner) {
            explain_captured(variable);
            return;
        }
        // What the compiler has added is of interest only where it costs a field.
        const bool is_users = variable.purpose.empty();
        if (!is_users && variable.is_on_stack()) return;

        const Life life = lives_.contains(id) ? lives_.at(id) : Life{};
        const std::string name =
            is_users ? variable.name
                     : fmt::format("{} at line {}", variable.purpose, variable.line);
        const std::string subject = is_users ? fmt::format("`{}`", name) : name;
        fates.push_back({name,
                         variable.is_on_stack() ? std::nullopt : std::optional{variable.field},
                         fmt::format("{} {}{}.", subject, finding(variable, life),
                                     consequence(variable, life))});
        first_in_field_.try_emplace(variable.field, Sharer{subject, variable.line});
    }

    /// A local function that is an iterator reaches the variables around it through its `this`.
    void explain_outer(const Closure& closure) {
        for (const Field& captured : closure.fields) {
            if (captured.name.contains('<')) continue;
            const std::string field = fmt::format("{}.{}", names::self, captured.name);
            fates.push_back(
                {captured.name, field,
                 fmt::format("`{}` is a variable of the method around it, and is reached as {}.",
                             captured.name, field)});
        }
    }

    std::vector<Fate> fates;

private:
    [[nodiscard]] std::string consequence(const Variable& variable, const Life& life) const {
        if (variable.is_on_stack()) {
            const bool is_local = variable.kind == Variable::Kind::local;
            return is_local ? ", so it stays on the stack" : ", so it gets no field";
        }
        if (!life.needs_field()) {
            const bool is_struct = variable.kind == Variable::Kind::self && method_.is_in_struct;
            return fmt::format(", but {}, so it becomes {}",
                               is_struct ? "a struct is always copied"
                                         : "a debug build keeps every variable",
                               variable.field);
        }
        if (const auto first = first_in_field_.find(variable.field); first != first_in_field_.end())
            return fmt::format(", so it shares the field of {}, {}",
                               first->second.seen_from(variable), variable.field);
        return fmt::format(", so it becomes {}{}",
                           variable.field == variable.name ? "the field " : "", variable.field);
    }

    void explain_captured(const Variable& variable) {
        const Variable& closure = method_.variables[*variable.owner];
        const std::string field = closure.field + '.' + variable.field;
        fates.push_back(
            {variable.name, closure.is_on_stack() ? std::nullopt : std::optional{field},
             fmt::format("`{}` is captured by a lambda or a local function, so it lives in a {}{}.",
                         variable.name, closure.type.name,
                         closure.is_on_stack() ? ", which the machine need not keep"
                                               : ", as " + field)});
    }

    const Method& method_;
    const Lives& lives_;
    std::map<std::string, Sharer> first_in_field_;
};

} // namespace

std::vector<Fate> fates_of(const Method& method, FunctionId iterator, const Lives& lives) {
    const Function& function = method.functions[iterator];
    Explainer explainer{method, lives};
    if (function.self) explainer.explain(*function.self);
    for (const VariableId id : function.parameters) explainer.explain(id);
    if (function.closure) explainer.explain_outer(method.closures[*function.closure]);
    for (const VariableId id : variables_in(function.body)) explainer.explain(id);
    return std::move(explainer.fates);
}

} // namespace tracecmp::lower
