#include "tools/lower/machine.hpp"

#include <algorithm>
#include <utility>

#include "tools/lower/names.hpp"
#include "tools/lower/states.hpp"

namespace tracecmp::lower {
namespace {

constexpr int not_started = 0;
constexpr int not_walked = -2;
constexpr int disposed = -2;

Expression library(std::string name_space, std::string name) {
    return code(LibraryName{std::move(name_space), std::move(name)});
}

Expression plain_enumerator() { return library("System.Collections", "IEnumerator"); }
Expression this_thread() { return library("System", "Environment") + ".CurrentManagedThreadId"; }

Block block_of(auto... nodes) { return {{}, {Statement{0, std::move(nodes)}...}}; }

// The innermost runs first. If it throws, the outer ones must still run:
//
//     switch (<>1__state) {
//     case -3: case 1:
//         try { the same for the regions inside } finally { <>m__Finally1(); }
//         break;
//     }
Block pending_finally_blocks(const std::vector<Region>& regions, Method& method) {
    if (regions.empty()) return {};
    Switch choice{.selector = generated(names::state), .break_label = method.add_label("end", 0)};
    for (const Region& region : regions) {
        Switch::Section& section = choice.sections.emplace_back();
        for (const int state : region.states)
            section.cases.push_back({code(std::to_string(state))});
        const Evaluate call{generated(names::finally_method(region.number)) + "()"};
        const Jump done{.label = choice.break_label, .as_written = "break"};
        section.body =
            region.inner.empty()
                ? block_of(call, done)
                : block_of(Try{pending_finally_blocks(region.inner, method), {}, block_of(call)},
                           done);
    }
    return block_of(std::move(choice));
}

class MachineBuilder {
public:
    MachineBuilder(Hoisted hoisted, FunctionId iterator, const FlowGraph& graph, Dialect dialect)
        : fields_{std::move(hoisted.fields)}, arguments_{std::move(hoisted.arguments)},
          states_{split_into_states(std::move(hoisted.method), iterator, graph)},
          iterator_{iterator}, function_{states_.method.functions[iterator]}, dialect_{dialect},
          name_{names::machine(function_.method_name(), iterator == 0
                                                            ? std::optional{states_.method.ordinal}
                                                            : std::nullopt)} {}

    Machine build() && {
        Members members{kickoff(), machine_class()};
        return {std::move(states_.method), name_, std::move(members)};
    }

private:
    // None of the body runs in the call:
    //
    //     IEnumerator Run(int count) => new <Run>d__1(0) { <>4__this = this, count = count };
    [[nodiscard]] Member kickoff() const {
        Expression made = instance(is_enumerable() ? not_walked : not_started);
        std::vector<Expression> copies;
        copies.reserve(arguments_.size());
        for (const VariableId id : arguments_) {
            copies.push_back(generated(field_for_argument(states_.method, iterator_, id)) + " = " +
                             states_.method.variables[id].name);
        }
        if (!copies.empty()) made = made + " { " + joined(std::move(copies), ", ") + " }";
        return {.heading =
                    heading_of(states_.method, iterator_,
                               code(GeneratedName{function_.method_name(), /*is_own=*/true})),
                .body = block_of(Exit{Exit::Kind::return_value, made}),
                .line = function_.first_line};
    }

    Member machine_class() {
        Expression bases = generic("IEnumerator");
        if (is_enumerable()) bases = generic("IEnumerable") + ", " + bases;
        Member type{"sealed class " + own_type() + " : " + bases +
                    function_.type_parameters.constraints};
        Members& members = type.members;
        for (const Field& field : fields_)
            members.push_back(field_member(field, is_set_by_call(field) ? "public " : ""));
        members.push_back(constructor());
        members.push_back(move_next());
        for (const Region& region : states_.regions) add_finally_methods(region, members);
        members.push_back(
            {code("public void Dispose()"), dispose_body(states_, fields_, dialect_)});
        if (is_enumerable()) members.push_back(get_enumerator());

        const Expression current = ".Current => " + generated(names::current) + ";";
        members.emplace_back(name_of(function_.iterator->element) + " " + generic("IEnumerator") +
                             current);
        members.emplace_back("object " + plain_enumerator() + current);
        members.emplace_back("void " + plain_enumerator() + ".Reset() => throw new " +
                             library("System", "NotSupportedException") + "();");
        if (is_enumerable()) {
            members.emplace_back(plain_enumerator() + " " +
                                 library("System.Collections", "IEnumerable") +
                                 ".GetEnumerator() => GetEnumerator();");
        }
        return type;
    }

    [[nodiscard]] Member constructor() const {
        Block body = block_of(Evaluate{generated(names::state) + " = state"});
        if (is_enumerable())
            body.statements.emplace_back(
                0, Evaluate{generated(names::thread) + " = " + this_thread()});
        return {"public " + generated(name_) + "(int state)", body};
    }

    // If the body throws, its pending finally blocks must run, and Dispose knows which those are:
    //
    //     try { switch (<>1__state) … } catch { Dispose(); throw; }
    //
    // Roslyn uses IL's `fault` block, which C# lacks. It is a finally that runs only on an
    // exception.
    Member move_next() {
        Block body = block_of(std::move(states_.cases));
        if (!states_.regions.empty()) {
            const Try::Catch fault{code("catch"), block_of(Evaluate{code("Dispose()")},
                                                           Exit{Exit::Kind::throw_value})};
            body = block_of(Try{std::move(body), {fault}});
        }
        return {code("public bool MoveNext()"), std::move(body)};
    }

    static void add_finally_methods(const Region& region, Members& members) {
        members.push_back(
            {.heading = "void " + generated(names::finally_method(region.number)) + "()",
             .body = region.finally,
             .line = region.line});
        for (const Region& inner : region.inner) add_finally_methods(inner, members);
    }

    // The first walk gets the object itself, which saves an allocation. Any other gets a new one.
    //
    //     <Run>d__1 walk = this;
    //     if (<>1__state == -2 && <>l__initialThreadId == the current thread) <>1__state = 0;
    //     else walk = new <Run>d__1(0) { <>4__this = <>4__this };
    //     walk.count = <>3__count;
    //     return walk;
    Member get_enumerator() {
        const std::string walk = states_.method.unused_name("walk");
        Expression made = instance(not_started);
        Statements copies;
        for (const VariableId id : arguments_) {
            const Expression field = generated(states_.method.variables[id].field);
            const std::string initial = field_for_argument(states_.method, iterator_, id);
            if (initial == names::self) {
                made = made + " { " + field + " = " + field + " }";
            } else {
                copies.emplace_back(
                    0, Evaluate{code(walk + '.') + field + " = " + generated(initial)});
            }
        }
        const Expression is_unused = generated(names::state) + " == " + std::to_string(not_walked) +
                                     " && " + generated(names::thread) + " == " + this_thread();
        Block body = block_of(Evaluate{own_type() + " " + walk + " = this"},
                              If{is_unused, block_of(set_state(not_started)),
                                 block_of(Evaluate{code(walk) + " = " + made})});
        body.statements.insert(body.statements.end(), copies.begin(), copies.end());
        body.statements.emplace_back(0, Exit{Exit::Kind::return_value, code(walk)});
        return {"public " + generic("IEnumerator") + " GetEnumerator()", std::move(body)};
    }

    [[nodiscard]] bool is_set_by_call(const Field& field) const {
        return std::ranges::any_of(arguments_, [&](VariableId id) {
            return field_for_argument(states_.method, iterator_, id) == field.name;
        });
    }

    [[nodiscard]] bool is_enumerable() const { return function_.iterator->is_enumerable; }
    [[nodiscard]] Expression own_type() const {
        return generated(name_) + function_.type_parameters.list();
    }
    [[nodiscard]] Expression instance(int state) const {
        return "new " + own_type() + "(" + std::to_string(state) + ")";
    }
    /// Such as IEnumerator<int>. For a method that is not generic, the element is an object.
    [[nodiscard]] Expression generic(std::string interface) const {
        return library("System.Collections.Generic", std::move(interface)) + "<" +
               name_of(function_.iterator->element) + ">";
    }

    std::vector<Field> fields_;
    std::vector<VariableId> arguments_;
    States states_;
    FunctionId iterator_;
    const Function& function_;
    Dialect dialect_;
    std::string name_;
};

} // namespace

Block dispose_body(States& states, const std::vector<Field>& fields, Dialect dialect) {
    Block body = pending_finally_blocks(states.regions, states.method);
    if (dialect.is_newer) {
        for (const Field& field : fields) {
            if (names::is_hoisted_local(field.name) && field.type.needs_clearing)
                body.statements.emplace_back(0, cleared(field));
        }
        body.statements.emplace_back(0, set_state(disposed));
    }
    return body;
}

Machine build_machine(Hoisted hoisted, FunctionId iterator, const FlowGraph& graph,
                      Dialect dialect) {
    return MachineBuilder{std::move(hoisted), iterator, graph, dialect}.build();
}

} // namespace tracecmp::lower
