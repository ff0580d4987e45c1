#include "tools/lower/read_tree.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "tools/lower/tree_json.hpp"

namespace tracecmp::lower {
namespace {

using trace::Json;

Type read_type(const Json& json) {
    return {.name = json.value("name", ""),
            .identity = json.value("identity", ""),
            .is_class = json.value("class", false),
            .needs_clearing = json.value("clears", false),
            .is_stack_only = json.value("stack_only", false),
            .is_unknown = json.value("unknown", false),
            .index = if_there(json, "index", read_id)};
}

Piece read_piece(const Json& json) {
    if (json.is_string()) return read_text(json);
    const std::string& kind = json.begin().key();
    const Json& value = json.begin().value();
    if (kind == "use") return Use{value};
    if (kind == "receiver") return Receiver{value};
    if (kind == "base") return BaseMember{value, json["name"], json["wrapper"]};
    if (kind == "out") return OutVariable{value};
    if (kind == "pattern_variable") return PatternVariable{value};
    if (kind == "pattern_begin") return PatternBegin{value};
    if (kind == "pattern_end") return PatternEnd{value, json["negated"]};
    if (kind == "lambda_begin") return LambdaBegin{value};
    if (kind == "lambda_end") return LambdaEnd{};
    if (kind == "line_break") return LineBreak{value};
    return LocalFunctionUse{value, json["type_arguments"], json["delegate"], json["has_arguments"]};
}

Flow read_flow(const Json& json) {
    const auto read_field = [](const Json& it) { return Place::Field{it["name"], it["among"]}; };
    return {.kind = one_of<Flow::Kind>(json["kind"], {"sequence", "read", "target", "write",
                                                      "function", "both", "either", "negation",
                                                      "choice", "maybe", "always", "never"}),
            .parts = each_of(json, "parts", read_flow),
            .place = {json.value("variable", VariableId{}), each_of(json, "path", read_field)},
            .function = json.value("function", FunctionId{}),
            .line = json.value("line", 0)};
}

Expression read_expression(const Json& json) {
    return {each_of(json, "pieces", read_piece), read_flow(json["flow"]),
            if_there(json, "term", read_id)};
}

Disposal read_disposal(const Json& json) {
    return one_of<Disposal>(json["disposal"], {"none", "direct", "as_interface", "if_disposable"});
}

/// Reads the body of one function, and numbers its yields.
class BodyReader {
public:
    explicit BodyReader(const std::vector<trace::SuspensionPoint>& points) : points_{points} {}

    Block block(const Json& json) {
        return {each_of(json, "variables", read_id),
                each_of(json, "statements", [&](const Json& it) { return statement(it); }),
                json.value("position", 0), json.value("has_constant", false)};
    }

private:
    Statement statement(const Json& json) {
        const std::string kind = json["kind"];
        const int line = json["line"];
        const auto value = if_there(json, "value", read_expression);
        if (kind == "block") return {line, block(json["block"])};
        if (kind == "evaluate") return {line, Evaluate{*value}};
        if (kind == "declare") return {line, Declare{json["variable"], value}};
        if (kind == "bind") return {line, BindException{json["variable"]}};
        if (kind == "yield") return {line, Yield{*value, ++state_, point_at(line, json["rank"])}};
        if (kind == "yield_break") return {line, Exit{}};
        if (kind == "return") return {line, Exit{Exit::Kind::return_value, value}};
        if (kind == "throw") return {line, Exit{Exit::Kind::throw_value, value}};
        if (kind == "label") return {line, Label{json["label"]}};
        if (kind == "jump") return {line, Jump{json["label"], std::nullopt, json["as_written"]}};
        if (kind == "define") return {line, Define{json["function"]}};
        if (kind == "if")
            return {line, If{*value, block(json["body"]), optional_block(json, "else")}};
        if (kind == "switch") return {line, switch_on(*value, json)};
        if (kind == "try") return {line, attempt(json)};
        if (kind == "foreach") return {line, foreach_over(*value, json)};
        if (kind == "lock")
            return {line, Lock{*value, read_type(json["type"]), block(json["body"])}};
        if (kind == "using") {
            return {line, Using{if_there(json, "variable", read_id), value.value_or(Expression{}),
                                read_type(json["type"]), read_disposal(json), block(json["body"])}};
        }
        return {line, Loop{one_of<Loop::Kind>(json["kind"], {"while", "do", "for"}), value,
                           each_of(json, "steps", read_expression), block(json["body"]),
                           block(json["lap"]), json["break"], json["continue"]}};
    }

    Foreach foreach_over(const Expression& collection, const Json& json) {
        return {collection,         read_type(json["type"]), json["rank"],  read_disposal(json),
                block(json["lap"]), block(json["body"]),     json["break"], json["continue"]};
    }

    Switch switch_on(const Expression& selector, const Json& json) {
        const auto read_case = [](const Json& it) {
            return Switch::Case{if_there(it, "pattern", read_expression),
                                each_of(it, "variables", read_id),
                                if_there(it, "guard", read_expression)};
        };
        const auto read_section = [&](const Json& it) {
            return Switch::Section{each_of(it, "cases", read_case), it["label"], block(it["body"]),
                                   it["line"]};
        };
        return {selector, read_type(json["type"]), each_of(json, "sections", read_section),
                json["break"], block(json["scope"])};
    }

    Try attempt(const Json& json) {
        const auto read_catch = [&](const Json& it) {
            return Try::Catch{read_expression(it["heading"]), block(it["body"])};
        };
        return {block(json["body"]), each_of(json, "catches", read_catch),
                optional_block(json, "finally")};
    }

    std::optional<Block> optional_block(const Json& json, const char* key) {
        return if_there(json, key, [&](const Json& it) { return block(it); });
    }

    /// `rank` counts the yields before it on its line.
    [[nodiscard]] int point_at(int line, int rank) const {
        const auto first =
            std::ranges::lower_bound(points_, line, {}, &trace::SuspensionPoint::line);
        return static_cast<int>(first - points_.begin()) + rank + 1;
    }

    const std::vector<trace::SuspensionPoint>& points_;
    int state_ = 0;
};

Variable read_variable(const Json& json) {
    return {.kind = one_of<Variable::Kind>(json["kind"], {"local", "parameter", "this"}),
            .name = json["name"],
            .type = read_type(json["type"]),
            .line = json["line"],
            .modifiers = json.value("modifiers", ""),
            .default_value = json.value("default", ""),
            .is_from_pattern = json.value("pattern", false),
            .is_from_case = json.value("case", false)};
}

Function read_function(const Json& json, const std::vector<trace::SuspensionPoint>& points) {
    const auto read_iterator = [](const Json& it) {
        return Function::Iterator{read_type(it["element"]), it["enumerable"]};
    };
    return {.kind = one_of<Function::Kind>(json["kind"], {"member", "lambda", "local_function"}),
            .name = json["name"],
            .return_type = json["returns"],
            .type_parameters = {each_of(json, "type_parameters", read_text), json["constraints"]},
            .parameters = each_of(json, "parameters", read_id),
            .self = if_there(json, "this", read_id),
            .body = BodyReader{points}.block(json["body"]),
            .iterator = if_there(json, "iterator", read_iterator),
            .first_line = json["first_line"],
            .last_line = json["last_line"],
            .is_async = json["async"],
            .is_delegate = json["is_delegate"],
            .delegate_type = if_there(json, "delegate", read_type).value_or(Type{}),
            .result = if_there(json, "result", read_id),
            .loop_position = json["loop_position"]};
}

} // namespace

Method read_method(const Json& json, const std::vector<trace::SuspensionPoint>& points) {
    Method method{
        .owner = read_type(json["owner"]),
        .is_in_struct = json["in_struct"],
        .ordinal = json["ordinal"],
        .functions =
            each_of(json, "functions", [&](const Json& it) { return read_function(it, points); }),
        .base_wrappers = each_of(json, "base_wrappers",
                                 [](const Json& it) { return BaseWrapper{it[0], it[1]}; }),
        .other_names = json["other_names"]};
    for (const Json& variable : json["variables"]) method.add(read_variable(variable));
    for (const Json& label : json["labels"]) method.labels.push_back(method.unused_name(label));
    return method;
}

Shape read_shape(const Json& json) {
    return {json["name"], each_of(json, "fields", [](const Json& it) {
                return Field{it["name"], read_type(it["type"])};
            })};
}

} // namespace tracecmp::lower
