#include "tools/lower/machine.hpp"

#include <algorithm>
#include <utility>

#include "tools/lower/states.hpp"

namespace tracecmp::lower {
namespace {

constexpr int not_started = 0;
constexpr int not_walked = -2;
constexpr int disposed = -2;

class MachineBuilder {
public:
    MachineBuilder(Hoisted hoisted, FunctionId iterator, const FlowGraph& graph)
        : fields_{std::move(hoisted.fields)}, arguments_{std::move(hoisted.arguments)},
          states_{split_into_states(std::move(hoisted.method), iterator, graph)},
          method_{states_.method}, iterator_{iterator}, function_{method_.functions[iterator]} {}

    Machine build(Dialect dialect) && {
        // A local function has no ordinal, because its generated name is unique already.
        const Name name{.kind = Name::Kind::machine,
                        .stem = roslyn_name(function_.method_name()),
                        .ordinal = iterator_ == 0 ? std::optional{method_.ordinal} : std::nullopt};
        function_.machine = generated_type(name, function_.type_parameters, /*is_class=*/true);
        for (const VariableId id : arguments_)
            function_.machine_arguments.push_back(field_for_argument(method_, iterator_, id));

        Machine machine{
            .iterator = iterator_, .move_next = move_next(), .dispose = dispose(dialect)};
        add_finally_methods(states_.regions, machine);
        if (function_.iterator->is_enumerable) machine.get_enumerator = get_enumerator();
        replace_body();
        machine.method = std::move(method_);
        machine.fields = std::move(fields_);
        return machine;
    }

private:
    // If the body throws, its pending finally blocks must run, and Dispose knows which those are:
    //
    //     try { switch (<>1__state) … } fault { Dispose(); }
    Block move_next() {
        if (states_.regions.empty()) return std::move(states_.body);
        return block_of(Try{.body = std::move(states_.body),
                            .fault = block_of(Evaluate{well_known(WellKnown::dispose_self)})});
    }

    Block dispose(Dialect dialect) {
        Block body = pending_finally_blocks(states_.regions);
        if (!dialect.is_newer) return body;
        for (const Field& field : fields_) {
            if (field.name.is_hoisted_local() && field.type.needs_clearing)
                body.statements.emplace_back(0, cleared(method_, method_.add_alias(field)));
        }
        body.statements.emplace_back(0, states_.set_state(disposed));
        return body;
    }

    // The innermost runs first. If it throws, the outer ones must still run:
    //
    //     switch (<>1__state) {
    //     case -3: case 1:
    //         try { the same for the regions inside } finally { <>m__Finally1(); }
    //         break;
    //     }
    Block pending_finally_blocks(const std::vector<Region>& regions) {
        if (regions.empty()) return {};
        Switch choice{.selector = method_.value_of(states_.state),
                      .break_label = method_.add_label("end", 0)};
        for (const Region& region : regions) {
            Switch::Section& section = choice.sections.emplace_back();
            for (const int state : region.states) section.cases.push_back({number(state)});
            const Evaluate call{run_finally(region.number)};
            const Jump done{.label = choice.break_label, .form = Jump::Form::break_out};
            section.body =
                region.inner.empty()
                    ? block_of(call, done)
                    : block_of(Try{pending_finally_blocks(region.inner), {}, block_of(call)}, done);
        }
        return block_of(std::move(choice));
    }

    static void add_finally_methods(const std::vector<Region>& regions, Machine& machine) {
        for (const Region& region : regions) {
            machine.finally_methods.emplace_back(region.number, region.finally, region.line);
            add_finally_methods(region.inner, machine);
        }
    }

    // The first walk gets the object itself, which saves an allocation. Any other gets a new one.
    //
    //     <Run>d__1 walk = this;
    //     if (<>1__state == -2 && <>l__initialThreadId == the current thread) <>1__state = 0;
    //     else walk = new <Run>d__1(0) { <>4__this = <>4__this };
    //     walk.count = <>3__count;
    //     return walk;
    Block get_enumerator() {
        const VariableId self = method_.add({Variable::Kind::self, "this", function_.machine});
        const VariableId walk = method_.add_temporary("walk", function_.machine, "", 0);
        Expression made = new_machine(not_started);
        Statements copies;
        for (const VariableId id : arguments_) {
            const Field passed = field_for_argument(method_, iterator_, id);
            if (passed.name.kind == Name::Kind::self) {
                made.operands.push_back(assignment(value_of(passed), value_of(passed)));
                continue;
            }
            const VariableId copy =
                method_.add_alias({*method_.variables[id].field, passed.type}, walk);
            copies.emplace_back(0, method_.assign(copy, value_of(passed)));
        }

        const Expression thread = value_of({{Name::Kind::thread}, method_.types.at(int_type)});
        const Expression is_unused =
            condition(condition(method_.value_of(states_.state), "==", number(not_walked)), "&&",
                      condition(thread, "==", well_known(WellKnown::thread_id, {}, int_type)));
        Block body = block_of(Declare{walk, method_.value_of(self)},
                              If{is_unused, block_of(states_.set_state(not_started)),
                                 block_of(method_.assign(walk, made))});
        body.variables = {walk};
        body.statements.insert(body.statements.end(), copies.begin(), copies.end());
        body.statements.emplace_back(0, Exit{Exit::Kind::return_value, method_.value_of(walk)});
        return body;
    }

    // None of the body runs in the call:
    //
    //     IEnumerator Run(int count) => new <Run>d__1(0) { <>4__this = this, count = count };
    void replace_body() {
        Expression made = new_machine(function_.iterator->is_enumerable ? not_walked : not_started);
        for (const VariableId id : arguments_) {
            // The hoisted variable is the machine's now, and the method gets one of its own.
            const VariableId passed = method_.add_copy(id);
            std::ranges::replace(function_.parameters, id, passed);
            const Expression field = value_of(field_for_argument(method_, iterator_, id));
            made.operands.push_back(assignment(field, method_.value_of(passed)));
        }
        function_.body = block_of(Exit{Exit::Kind::return_value, std::move(made)});
    }

    [[nodiscard]] Expression new_machine(int state) const {
        return {
            .kind = Expression::Kind::new_machine, .operands = {number(state)}, .id = iterator_};
    }
    Expression value_of(const Field& field) { return method_.value_of(method_.add_alias(field)); }

    std::vector<Field> fields_;
    std::vector<VariableId> arguments_;
    States states_;
    Method& method_;
    FunctionId iterator_;
    Function& function_;
};

} // namespace

Machine build_machine(Hoisted hoisted, FunctionId iterator, const FlowGraph& graph,
                      Dialect dialect) {
    return MachineBuilder{std::move(hoisted), iterator, graph}.build(dialect);
}

} // namespace tracecmp::lower
