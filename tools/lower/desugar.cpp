#include "tools/lower/desugar.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/lower/jumps.hpp"
#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

bool writes_anything(const Flow& flow) {
    return flow.kind == Flow::Kind::write || flow.kind == Flow::Kind::function ||
           std::ranges::any_of(flow.parts, writes_anything);
}

bool is_variable(const Expression& expression) {
    return expression.flow.kind == Flow::Kind::read && expression.flow.place.path.empty() &&
           std::ranges::none_of(expression.pieces, [](const Piece& it) {
               return std::holds_alternative<Receiver>(it);
           });
}

/// Whether its cases can test the selector where it is: it is a variable that no guard changes.
bool can_test_in_place(const Switch& choice) {
    return is_variable(choice.selector) &&
           std::ranges::none_of(choice.sections, [](const Switch::Section& section) {
               return std::ranges::any_of(section.cases, [](const Switch::Case& one) {
                   return one.guard && writes_anything(one.guard->flow);
               });
           });
}

/// Writes out the one statement at a line.
class Expander {
public:
    Expander(Method& method, Dialect dialect, int line)
        : method_{method}, dialect_{dialect}, line_{line} {}

    Block expand(Foreach loop) {
        return loop.rank == 0 ? over_enumerator(std::move(loop)) : over_array(std::move(loop));
    }

    // using (resource) body
    //
    //     R resource = …;
    //     try { body } finally { ((IDisposable)resource)?.Dispose(); }
    Block expand(Using statement) {
        Block block;
        const VariableId resource = statement.variable ? *statement.variable
                                                       : declare(block, "resource", statement.type,
                                                                 "the resource of the using",
                                                                 std::move(statement.resource));
        add(block, disposing(resource, statement.disposal, std::move(statement.body)));
        return block;
    }

    // lock (target) body
    //
    //     T locked = target;
    //     bool taken = false;
    //     try { Monitor.Enter(locked, ref taken); body }
    //     finally { if (taken) Monitor.Exit(locked); }
    Block expand(Lock lock) {
        Block block;
        const VariableId locked =
            declare(block, "locked", lock.type, "the object of the lock", std::move(lock.target));
        const VariableId taken = declare(block, "taken", {"bool", "System.Boolean"},
                                         "the flag of the lock", code("false"));
        const Expression monitor = code(LibraryName{"System.Threading", "Monitor"});

        Try guarded{.finally = Block{}};
        add(guarded.body,
            Evaluate{monitor + ".Enter(" + value_of(locked) + ", ref " + value_of(taken) + ")"});
        add(guarded.body, std::move(lock.body));
        If release{value_of(taken)};
        add(release.then, Evaluate{monitor + ".Exit(" + value_of(locked) + ")"});
        add(*guarded.finally, std::move(release));
        add(block, std::move(guarded));
        return block;
    }

    // switch (value) …
    //
    //     T selector = value;
    //     switch (selector) …
    //
    // Patterns need that variable, because they test it one after another. A debug build always has
    // it.
    Block expand(Switch choice) {
        Block block = std::exchange(choice.scope, {});
        if (dialect_.is_debug || (has_patterns(choice) && !can_test_in_place(choice))) {
            choice.selector = value_of(declare(block, "selector", choice.selector_type,
                                               "the value of the switch", choice.selector));
        }
        block.has_unlisted_variable |= !is_variable(choice.selector);
        add(block, std::move(choice));
        return block;
    }

private:
    // foreach (V item in collection) body
    //
    //     E enumerator = collection.GetEnumerator();
    //     try {
    //         while (enumerator.MoveNext()) { V item = enumerator.Current; body }
    //     } finally { enumerator.Dispose(); }
    Block over_enumerator(Foreach loop) {
        Block block;
        const VariableId enumerator = declare(block, "enumerator", loop.type,
                                              "the enumerator of the foreach", loop.collection);
        const auto member = [&](std::string_view name) {
            return value_of(enumerator) + phrase(".", loop.type.is_class ? "->" : ".") + name;
        };
        Block walk;
        add(walk, Loop{.condition = member("MoveNext()"),
                       .body = lap_of(loop, member("Current") + phrase("", "()")),
                       .break_label = loop.break_label,
                       .continue_label = loop.continue_label});
        if (loop.disposal == Disposal::none) {
            add(block, std::move(walk));
        } else {
            add(block, disposing(enumerator, loop.disposal, std::move(walk)));
        }
        return block;
    }

    // foreach (V item in array) body
    //
    //     A items = array;
    //     int index = 0;
    //     for (; index < items.Length; index++) { V item = items[index]; body }
    //
    // A string is walked in the same way, so neither costs an enumerator.
    Block over_array(Foreach loop) {
        Block block;
        const VariableId items =
            declare(block, "items", loop.type, "what the foreach walks", loop.collection);
        if (loop.rank > 1) return over_grid(std::move(loop), items, std::move(block));

        const VariableId index = declare(block, "index", int_type(), index_purpose, code("0"));
        add(block, Loop{.kind = Loop::Kind::for_loop,
                        .condition = value_of(index) + " < " + value_of(items) +
                                     phrase(".Length", ".length()"),
                        .steps = {increment(index)},
                        .body = lap_of(loop, value_of(items) + "[" + value_of(index) + "]"),
                        .break_label = loop.break_label,
                        .continue_label = loop.continue_label});
        return block;
    }

    // An array of several dimensions gets a loop for each, one inside the other:
    //
    //     int last = items.GetUpperBound(0);
    //     for (int index = items.GetLowerBound(0); index <= last; index++) …
    Block over_grid(Foreach loop, VariableId items, Block block) {
        const auto bound = [&](std::string_view which, std::size_t dimension) {
            return value_of(items) + fmt::format(".Get{}Bound({})", which, dimension);
        };
        std::vector<VariableId> lasts;
        std::vector<VariableId> indices;
        std::vector<Expression> subscripts;
        for (std::size_t dimension = 0; std::cmp_less(dimension, loop.rank); ++dimension) {
            lasts.push_back(
                declare(block, "last", int_type(),
                        fmt::format("the upper bound of dimension {} of the foreach", dimension),
                        bound("Upper", dimension)));
            indices.push_back(method_.add_temporary("index", int_type(), index_purpose, line_));
            subscripts.push_back(value_of(indices.back()));
        }

        Block body = lap_of(loop, value_of(items) + "[" + joined(subscripts, ", ") + "]");
        for (std::size_t dimension = indices.size(); dimension-- > 0;) {
            const VariableId index = indices[dimension];
            const bool is_innermost = dimension + 1 == indices.size();
            Block counted{.variables = {index}, .position = loop.lap.position};
            add(counted, Declare{index, bound("Lower", dimension)});
            add(counted, Loop{.kind = Loop::Kind::for_loop,
                              .condition = value_of(index) + " <= " + value_of(lasts[dimension]),
                              .steps = {increment(index)},
                              .body = std::move(body),
                              .break_label = method_.add_label("end", line_),
                              .continue_label = is_innermost ? loop.continue_label
                                                             : method_.add_label("next", line_)});
            body = std::move(counted);
        }
        add(block, std::move(body));
        add(block, Label{loop.break_label}); // A break leaves all of the loops.
        return block;
    }

    /// The loop's variables are declared inside the loop, so each lap has new ones.
    Block lap_of(Foreach& loop, const Expression& element) const {
        Block lap = std::move(loop.lap);
        Statement& assign = lap.statements.back();
        if (auto* single = assign.as<Declare>()) single->value = *single->value + element;
        if (auto* deconstruct = assign.as<Evaluate>())
            deconstruct->expression = deconstruct->expression + element;
        add(lap, std::move(loop.body));
        return lap;
    }

    [[nodiscard]] Try disposing(VariableId resource, Disposal disposal, Block body) const {
        const Expression disposable = code(LibraryName{"System", "IDisposable"});
        const Expression held = value_of(resource);
        Expression call = held + ".Dispose()";
        if (disposal == Disposal::as_interface) {
            call = phrase("((", "dispose(") + disposable + phrase(")", "") + held +
                   phrase(")?.Dispose()", ")");
        } else if (disposal == Disposal::if_disposable) {
            call = phrase("(", "dispose(") + held + phrase(" as ", "") + disposable +
                   phrase(")?.Dispose()", ")");
        }
        Try guarded{.body = std::move(body), .finally = Block{}};
        add(*guarded.finally, Evaluate{std::move(call)});
        return guarded;
    }

    VariableId declare(Block& block, const std::string& name, const Type& type,
                       const std::string& purpose, Expression value) {
        const VariableId variable = method_.add_temporary(name, type, purpose, line_);
        block.variables.push_back(variable);
        add(block, Declare{variable, std::move(value)});
        return variable;
    }

    void add(Block& block, auto node) const {
        block.statements.emplace_back(line_, std::move(node));
    }

    static Expression increment(VariableId index) { return value_of(index) + "++"; }
    static constexpr const char* index_purpose = "the index of the foreach";

    Method& method_;
    Dialect dialect_;
    int line_;
};

bool does_nothing(const Block& block) {
    return std::ranges::all_of(block.statements, [](const Statement& statement) {
        if (const auto* inner = statement.as<Block>()) return does_nothing(*inner);
        if (const auto* declare = statement.as<Declare>()) return !declare->value;
        return false;
    });
}

/// An optimised build drops an empty finally block, and the catch blocks of an empty try block.
void drop_idle_handlers(Statement& statement) {
    auto* attempt = statement.as<Try>();
    if (attempt == nullptr) return;
    if (attempt->finally && does_nothing(*attempt->finally)) attempt->finally.reset();
    if (does_nothing(attempt->body)) attempt->catches.clear();
    if (!attempt->finally && attempt->catches.empty())
        statement.node = Block{std::move(attempt->body)};
}

void expand_all(Block& block, Method& method, Dialect dialect) {
    for (Statement& statement : block.statements) {
        each_block(statement, [&](Block& inner) { expand_all(inner, method, dialect); });
        if (!dialect.is_debug) drop_idle_handlers(statement);
        Expander expander{method, dialect, statement.line};
        if (auto* loop = statement.as<Foreach>()) {
            statement.node = expander.expand(std::move(*loop));
        } else if (auto* resource = statement.as<Using>()) {
            statement.node = expander.expand(std::move(*resource));
        } else if (auto* lock = statement.as<Lock>()) {
            statement.node = expander.expand(std::move(*lock));
        } else if (auto* choice = statement.as<Switch>()) {
            statement.node = expander.expand(std::move(*choice));
        }
    }
}

} // namespace

Method desugar(Method method, Dialect dialect) {
    for (Function& function : method.functions) {
        Block& body = function.body;
        if (function.iterator && !ends_in_jump(body.statements))
            body.statements.emplace_back(function.last_line, Exit{});
        expand_all(body, method, dialect);
    }
    return to_jumps(std::move(method), Flatten::where_needed);
}

} // namespace tracecmp::lower
