#include "tools/lower/closures.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/ranges.h>

#include "tools/lower/captures.hpp"
#include "tools/lower/names.hpp"
#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

/// How a closure reaches the next one out, or else `this`.
struct Link {
    std::string field;
    std::optional<ClosureId> to;
};

/// What all the functions of a method share while they are converted.
struct Conversion {
    Method& method;
    Captures captures;
    /// The user's `this`.
    std::optional<VariableId> self;
    std::map<ClosureId, Link> links;
    /// Numbers the fields whose names are made up.
    int next_field = 1;
};

class FunctionConverter {
public:
    FunctionConverter(Conversion& conversion, FunctionId id)
        : all_{conversion}, method_{conversion.method}, id_{id} {}

    void convert() {
        self_ = function().self;
        if (id_ != 0) receive_closures();
        Block body = std::move(function().body);
        convert(body, std::nullopt);
        function().body = std::move(body);
    }

private:
    Function& function() { return method_.functions[id_]; }

    /// A function becomes a method of its closure class, so its `this` is that object. Closures
    /// that are structs come as `ref` parameters.
    void receive_closures() {
        const Needs& needs = all_.captures.needs[id_];
        if (needs.home || needs.has_this) {
            const Type& type = needs.home ? method_.closures[*needs.home].type : method_.owner;
            function().self =
                method_.add({.kind = Variable::Kind::self,
                             .name = "this",
                             .type = type,
                             .line = function().first_line,
                             .purpose = needs.home ? "the closure around the function" : ""});
        }
        innermost_ = function().closure = needs.home;
        if (needs.home) {
            follow_links(*needs.home, *function().self);
        } else {
            self_ = function().self;
        }
        for (const ClosureId closure : needs.structs | std::views::reverse) {
            const VariableId parameter = method_.add({.kind = Variable::Kind::parameter,
                                                      .name = method_.unused_name("closure"),
                                                      .type = method_.closures[closure].type,
                                                      .modifiers = "ref "});
            function().parameters.insert(function().parameters.begin(), parameter);
            follow_links(closure, parameter);
        }
    }

    /// Records that `object` holds this closure, and follows its links to reach the outer closures
    /// and `this`.
    void follow_links(ClosureId closure, VariableId object) {
        objects_[closure] = object;
        function().closures_used.insert(closure);
        const auto& fields = method_.closures[closure].fields;
        if (!self_ && std::ranges::contains(fields, names::self, &Field::name))
            self_ = field_of(object, names::self);
        const auto link = all_.links.find(closure);
        if (link != all_.links.end() && link->second.to)
            follow_links(*link->second.to, field_of(object, link->second.field));
    }

    VariableId field_of(VariableId object, const std::string& field) {
        const auto [known, is_new] = fields_.try_emplace({object, field});
        if (is_new) {
            known->second = method_.add(
                {.kind = Variable::Kind::alias, .name = field, .field = field, .owner = object});
        }
        return known->second;
    }

    /// `key` is the first variable of the block, or nothing for the outermost one.
    void convert(Block& block, std::optional<VariableId> key) {
        const auto& environments = all_.captures.environments;
        const auto made = std::ranges::find_if(environments, [&](const Environment& it) {
            return it.function == id_ && it.block == key;
        });
        if (made == environments.end()) {
            convert_statements(block);
            return;
        }
        const auto outer = std::pair{objects_, innermost_};
        const Statements opening = open(static_cast<ClosureId>(made - environments.begin()), block);
        convert_statements(block);
        block.statements.insert(block.statements.begin(), opening.begin(), opening.end());
        std::tie(objects_, innermost_) = outer;
    }

    void convert_statements(Block& block) {
        std::erase_if(block.statements, [&](const Statement& statement) {
            const auto* define = statement.as<Define>();
            if (define != nullptr) FunctionConverter{all_, define->function}.convert();
            return define != nullptr;
        });
        for (Statement& statement : block.statements) {
            each_block(statement, [&](Block& inner) {
                if (inner.variables.empty()) {
                    convert_statements(inner);
                } else {
                    convert(inner, inner.variables.front());
                }
            });
            each_expression(statement, [&](Expression& expression) { convert(expression); });
        }
    }

    // A block with captured variables begins:
    //
    //     DisplayClass locals = new DisplayClass();
    //     locals.parent = the closure outside;
    //     locals.parameter = parameter;
    Statements open(ClosureId id, Block& block) {
        const Environment& environment = all_.captures.environments[id];
        const Type type = method_.closures[id].type;
        const int line = block.statements.empty() ? 0 : block.statements.front().line;
        const VariableId object = method_.add({.kind = Variable::Kind::closure,
                                               .name = names::closure_local(static_cast<int>(id)),
                                               .type = type,
                                               .line = line,
                                               .purpose = "the closure"});
        block.variables.insert(block.variables.begin(), object);
        function().closures_used.insert(id);

        Declare declare{object};
        if (!environment.is_struct)
            declare.value = phrase("new ", "make<") + generated(type.name) + type.type_arguments +
                            phrase("()", ">()");
        Statements opening{{line, declare}};
        if (environment.links_to_parent)
            opening.emplace_back(environment.first_use, link(id, object));
        for (const VariableId variable : environment.variables) {
            if (variable == all_.self) {
                opening.emplace_back(
                    environment.first_use,
                    Evaluate{assignment(field_of(object, names::self), value_of(variable))});
                continue;
            }
            method_.variables[variable].owner = object;
            if (method_.variables[variable].kind != Variable::Kind::parameter) continue;
            opening.emplace_back(environment.first_use,
                                 Evaluate{assignment(variable, value_of(incoming(variable)))});
            block.variables.push_back(variable);
        }
        objects_[id] = object;
        if (!environment.is_struct) innermost_ = id;
        return opening;
    }

    /// From here on, the closure outside is reached through this one.
    Evaluate link(ClosureId id, VariableId object) {
        const Link& link = all_.links[id] = {
            innermost_ ? names::closure_local(all_.next_field++) : names::self, innermost_};
        method_.closures[id].fields.push_back(
            {link.field, link.to ? method_.closures[*link.to].type : method_.owner});
        const VariableId field = field_of(object, link.field);
        Evaluate store{
            assignment(field, value_of(link.to ? objects_.at(*link.to) : self_.value()))};
        if (link.to) follow_links(*link.to, field);
        return store;
    }

    /// A captured parameter lives in the closure, so what the caller passes is a variable of its
    /// own.
    VariableId incoming(VariableId parameter) {
        Variable passed = method_.variables[parameter];
        passed.field.clear();
        passed.owner.reset();
        const VariableId id = method_.add(std::move(passed));
        std::ranges::replace(function().parameters, parameter, id);
        return id;
    }

    /// How this function reaches a variable, which may be an outer function's.
    VariableId from_here(VariableId variable) {
        if (variable == all_.self) return self_.value();
        const auto closure = all_.captures.environment_of.find(variable);
        if (closure == all_.captures.environment_of.end()) return variable;
        const VariableId object = objects_.at(closure->second);
        if (method_.variables[variable].owner == object) return variable;
        return field_of(object, std::string{method_.variables[variable].field});
    }

    void convert(Expression& expression) {
        convert(expression.flow);
        Expression out;
        const auto& pieces = expression.pieces;
        for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
            const auto* lambda = std::get_if<LambdaBegin>(&*piece);
            if (lambda == nullptr || all_.captures.needs[lambda->function].is_nothing()) {
                out = std::move(out) + convert(*piece);
                continue;
            }
            out = std::move(out) + delegate_of(*lambda);
            while (!std::holds_alternative<LambdaEnd>(*piece)) ++piece;
        }
        expression.pieces = std::move(out.pieces);
    }

    Expression convert(Piece piece) {
        if (auto* use = std::get_if<Use>(&piece)) use->variable = from_here(use->variable);
        if (auto* receiver = std::get_if<Receiver>(&piece)) receiver->self = self_.value();
        if (auto* base = std::get_if<BaseMember>(&piece)) base->self = self_.value();
        if (const auto* use = std::get_if<LocalFunctionUse>(&piece)) return local_function(*use);
        return code(std::move(piece));
    }

    /// To use a function is to read the objects that it needs.
    void convert(Flow& flow) {
        using enum Flow::Kind;
        for (Flow& part : flow.parts) convert(part);
        if (flow.kind == read || flow.kind == target || flow.kind == write)
            flow.place.variable = from_here(flow.place.variable);
        if (flow.kind != function) return;

        const Needs& needs = all_.captures.needs[flow.function];
        if (method_.functions[flow.function].kind == Function::Kind::lambda) {
            if (needs.is_cached) add_cache(flow.function);
            FunctionConverter{all_, flow.function}.convert();
        }
        flow.kind = sequence;
        if (const auto object = receiver_of(needs)) flow.parts.push_back(value_of(*object).flow);
        // What is passed by reference counts as written too.
        for (const ClosureId id : needs.structs)
            flow.parts.push_back(assignment(objects_.at(id), value_of(objects_.at(id))).flow);
    }

    void add_cache(FunctionId lambda) {
        const Needs& needs = all_.captures.needs[lambda];
        method_.closures[*needs.home].fields.push_back(
            {names::cached_delegate(needs.number), method_.functions[lambda].delegate_type});
    }

    std::optional<VariableId> receiver_of(const Needs& needs) {
        if (needs.home) return objects_.at(*needs.home);
        return needs.has_this ? self_ : std::nullopt;
    }

    /// A closure has the member's type parameters already. A method of the user's class needs them.
    Expression method_of(FunctionId id, std::vector<std::string> type_arguments) {
        function().functions_used.insert(id);
        const Needs& needs = all_.captures.needs[id];
        if (!needs.home) {
            const auto& outer = method_.functions[0].type_parameters.names;
            type_arguments.insert(type_arguments.begin(), outer.begin(), outer.end());
        }
        const auto object = receiver_of(needs);
        const bool is_lambda = method_.functions[id].kind == Function::Kind::lambda;
        const std::optional delegate_to = is_lambda ? std::optional{id} : std::nullopt;
        return (object ? code(Receiver{*object, delegate_to}) : Expression{}) +
               generated(method_.functions[id].generated_name) +
               TypeParameters{type_arguments}.list();
    }

    //     new Func<bool>(locals.<Run>b__0)
    //
    // In a loop, it is made only the first time:
    //
    //     (locals.<>9__0 ??= new Func<bool>(locals.<Run>b__0))
    Expression delegate_of(const LambdaBegin& lambda) {
        const Needs& needs = all_.captures.needs[lambda.function];
        Expression made = phrase("new ", "") +
                          code(method_.functions[lambda.function].delegate_type.name) +
                          phrase("(", "{") + method_of(lambda.function, {}) + phrase(")", "}");
        if (!needs.is_cached) return made;
        const VariableId cache =
            field_of(objects_.at(*needs.home), names::cached_delegate(needs.number));
        return phrase("(", "cached(") + value_of(cache) + phrase(" ?\?= ", ", [&] { return ") +
               made + phrase(")", "; })");
    }

    //     <Run>g__Helper|1_0(ref locals, the arguments
    Expression local_function(const LocalFunctionUse& use) {
        const Expression target = method_of(use.function, use.type_arguments);
        if (!use.delegate_type.empty())
            return "new " + code(use.delegate_type) + "(" + target + ")";
        std::vector<Expression> arguments;
        for (const ClosureId id : all_.captures.needs[use.function].structs)
            arguments.push_back(phrase("ref ", "") + value_of(objects_.at(id)));
        if (use.has_arguments) arguments.emplace_back();
        return target + "(" + joined(std::move(arguments), ", ");
    }

    Conversion& all_;
    Method& method_;
    FunctionId id_;
    /// How this function reaches the user's `this`, and each closure.
    std::optional<VariableId> self_;
    std::map<ClosureId, VariableId> objects_;
    /// The nearest class around the statement that is being converted.
    std::optional<ClosureId> innermost_;
    std::map<std::pair<VariableId, std::string>, VariableId> fields_;
};

void declare_closure(const Environment& environment, Conversion& all) {
    Method& method = all.method;
    const std::string name =
        names::closure_class(method.ordinal, static_cast<int>(method.closures.size()));
    const std::string arguments = method.functions[0].type_parameters.list();
    Closure closure{{.name = name,
                     .identity = name + arguments,
                     .is_class = !environment.is_struct,
                     .needs_clearing = !environment.is_struct,
                     .is_closure = true,
                     .type_arguments = arguments,
                     .struct_fields = environment.is_struct ? environment.variables.size() : 0}};
    for (const VariableId id : environment.variables) {
        Variable& variable = method.variables[id];
        closure.type.needs_clearing |= variable.type.needs_clearing;
        if (id == all.self) {
            closure.fields.push_back({names::self, variable.type});
            continue;
        }
        // Two cases of one switch may each declare the same name.
        variable.field =
            variable.is_from_case ? names::local(variable.name, ++all.next_field) : variable.name;
        closure.fields.push_back({variable.field, variable.type});
    }
    method.closures.push_back(std::move(closure));
}

void name_function(FunctionId id, const Needs& needs, Method& method) {
    const Function& member = method.functions[0];
    Function& function = method.functions[id];
    function.generated_name =
        names::function(member.name, function.name,
                        needs.home ? std::nullopt : std::optional{method.ordinal}, needs.number);
    if (needs.home) return;
    TypeParameters& own = function.type_parameters;
    own.names.insert(own.names.begin(), member.type_parameters.names.begin(),
                     member.type_parameters.names.end());
    own.constraints.insert(0, member.type_parameters.constraints);
}

} // namespace

Method convert_closures(Method method, Dialect dialect) {
    Conversion all{method, find_captures(method, dialect), method.functions[0].self};
    for (const Environment& environment : all.captures.environments)
        declare_closure(environment, all);
    for (FunctionId id = 1; id < method.functions.size(); ++id)
        name_function(id, all.captures.needs[id], method);
    FunctionConverter{all, 0}.convert();
    return method;
}

} // namespace tracecmp::lower
