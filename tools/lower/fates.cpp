// Says in plain words what became of each variable, and why.
#include "tools/lower/stages.hpp"

#include <map>

#include <fmt/format.h>

#include "tools/lower/walk.hpp"
#include "tools/support/mapped.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::lower {
namespace {

std::string crossing(const LiveRange& range, int written_line) {
    constexpr std::size_t most_named = 5;
    auto points = mapped(range.points, [](int point) { return fmt::format("[{}]", point); });
    if (points.size() > most_named) {
        points.resize(most_named - 1);
        points.push_back(fmt::format("{} more yields", range.points.size() - points.size()));
    }
    return fmt::format("is written at line {}, crosses {} and is read at line {}", written_line,
                       listed(points), range.read_line);
}

/// What the analysis found, as the middle of a sentence about the variable.
std::string finding(const Variable& variable, const LiveRange& range) {
    switch (range.kind) {
    case LiveRange::Kind::never_read:
        return variable.is_argument() ? "is never used" : "is never read";
    case LiveRange::Kind::short_lived:
        return fmt::format("is written at line {} and read with no yield in between",
                           range.written_line);
    case LiveRange::Kind::written_again:
        return fmt::format("is written again at line {} before it is read", range.written_line);
    case LiveRange::Kind::argument:
        return fmt::format("is used at line {}, after the call has returned", range.read_line);
    case LiveRange::Kind::crosses_yield:
        return crossing(range, range.written_line != 0 ? range.written_line : variable.line);
    case LiveRange::Kind::seems_unassigned:
        return fmt::format(
            "is read at line {}, after a yield, and this Roslyn cannot see that its pattern has "
            "given it a value",
            range.read_line);
    case LiveRange::Kind::used_in_finally:
        return fmt::format("is used at line {} by a finally block, which becomes a method",
                           range.read_line);
    }
    std::unreachable();
}

/// Empty for a variable on the stack.
std::string field_of(const Variable& variable) {
    return variable.field ? roslyn_name(*variable.field) : "";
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
    Explainer(const Method& method, const LiveRanges& ranges) : method_{method}, ranges_{ranges} {}

    void explain(VariableId id) {
        const Variable& variable = method_.variables[id];
        if (variable.owner) {
            explain_captured(variable);
            return;
        }
        // What the compiler has added is of interest only where it costs a field.
        const bool is_users = variable.purpose.empty() && variable.kind != Variable::Kind::scratch;
        if (!is_users && variable.is_on_stack()) return;

        const LiveRange range = ranges_.contains(id) ? ranges_.at(id) : LiveRange{};
        const std::string name =
            is_users ? variable.name
                     : fmt::format("{} at line {}", variable.purpose, variable.line);
        const std::string subject = is_users ? fmt::format("`{}`", name) : name;
        fates.push_back({name,
                         variable.is_on_stack() ? std::nullopt : std::optional{field_of(variable)},
                         fmt::format("{} {}{}.", subject, finding(variable, range),
                                     consequence(variable, range))});
        first_in_field_.try_emplace(field_of(variable), Sharer{subject, variable.line});
    }

    /// A local function that is an iterator reaches the variables around it through its `this`.
    void explain_outer(const Closure& closure) {
        for (const Field& captured : closure.fields) {
            if (captured.name.kind != Name::Kind::own) continue;
            const std::string& name = captured.name.stem;
            const std::string field = fmt::format("{}.{}", roslyn_name({Name::Kind::self}), name);
            fates.push_back(
                {name, field,
                 fmt::format("`{}` is a variable of the method around it, and is reached as {}.",
                             name, field)});
        }
    }

    std::vector<Fate> fates;

private:
    [[nodiscard]] std::string consequence(const Variable& variable, const LiveRange& range) const {
        if (variable.is_on_stack()) {
            const bool is_local = variable.kind == Variable::Kind::local;
            return is_local ? ", so it stays on the stack" : ", so it gets no field";
        }
        const std::string field = field_of(variable);
        if (!range.needs_field()) {
            const bool is_struct = variable.kind == Variable::Kind::self && method_.is_in_struct;
            return fmt::format(", but {}, so it becomes {}",
                               is_struct ? "a struct is always copied"
                                         : "a debug build keeps every variable",
                               field);
        }
        if (const auto first = first_in_field_.find(field); first != first_in_field_.end())
            return fmt::format(", so it shares the field of {}, {}",
                               first->second.seen_from(variable), field);
        return fmt::format(", so it becomes {}{}",
                           variable.field->kind == Name::Kind::own ? "the field " : "", field);
    }

    void explain_captured(const Variable& variable) {
        const Variable& closure = method_.variables[*variable.owner];
        const std::string field = field_of(closure) + '.' + field_of(variable);
        fates.push_back(
            {variable.name, closure.is_on_stack() ? std::nullopt : std::optional{field},
             fmt::format("`{}` is captured by a lambda or a local function, so it lives in a {}{}.",
                         variable.name, roslyn_name(*closure.type.generated),
                         closure.is_on_stack() ? ", which the machine need not keep"
                                               : ", as " + field)});
    }

    const Method& method_;
    const LiveRanges& ranges_;
    std::map<std::string, Sharer> first_in_field_;
};

} // namespace

std::vector<Fate> fates_of(const Method& method, FunctionId iterator, const LiveRanges& ranges) {
    const Function& function = method.functions[iterator];
    Explainer explainer{method, ranges};
    if (function.self) explainer.explain(*function.self);
    for (const VariableId id : function.parameters) explainer.explain(id);
    if (function.closure) explainer.explain_outer(method.closures[*function.closure]);
    for (const VariableId id : variables_in(function.body)) explainer.explain(id);
    return std::move(explainer.fates);
}

} // namespace tracecmp::lower
