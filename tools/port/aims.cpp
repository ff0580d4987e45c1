#include "tools/port/aims.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/lower/walk.hpp"
#include "tools/port/literals.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::port {
namespace {

/// How far from c an x must be for `x op c` to come out as wanted.
int offset_for(std::string_view op, bool wanted) {
    if (op == "==" || op == "!=") return (op == "==") == wanted ? 0 : 1;
    if (op.ends_with('=') == wanted) return 0;
    return op.starts_with('<') == wanted ? -1 : 1;
}

class AimFinder {
public:
    AimFinder(const Script& script, const Entries& entries) : script_{script}, entries_{entries} {}

    std::vector<Aim> find() && {
        auto members = mapped(script_.members, [](const Member& it) { return &it; });
        std::ranges::stable_sort(members, {}, &Member::place);
        for (const Member* member : members) {
            member_ = member;
            for (const lower::Function& function : member->functions()) search(function.body);
        }
        return std::move(aims_);
    }

private:
    void search(const lower::Block& block) {
        each_statement(block, [&](const lower::Statement& statement) {
            each_expression(statement, [&](const Expression& root) { search(root); });
            const auto* choice = statement.as<lower::Switch>();
            if (choice == nullptr) return;
            for (const lower::Switch::Section& section : choice->sections) {
                for (const lower::Switch::Case& label : section.cases) {
                    if (label.pattern) keep_both(choice->selector, *label.pattern);
                }
            }
        });
    }

    void search(const Expression& node) {
        const bool is_bool = script_.types[node.type].is("bool");
        if (is_bool && node.kind != Expression::Kind::assignment) {
            keep(making(node, true));
            keep(making(node, false));
        } else {
            keep(pressing_for(node));
        }
        for (const Expression& arm : node.operands) {
            if (arm.kind == Expression::Kind::arm)
                keep_both(node.operands.front(), arm.operands.front());
        }
        // making() has already visited the operands of && and ||. The left of an assignment is no
        // condition.
        if (is_bool && is_logical(node)) return;
        const bool assigns = node.kind == Expression::Kind::assignment;
        for (const Expression& operand : node.operands | std::views::drop(assigns ? 1 : 0))
            search(operand);
    }

    void keep(const Aim& aim) {
        if (aim != Aim{} && !std::ranges::contains(aims_, aim)) aims_.push_back(aim);
    }

    void keep_both(const Expression& selector, const Expression& label) {
        keep(setting(selector, label, 0));
        keep(setting(selector, label, 1));
    }

    static bool is_logical(const Expression& node) {
        return (node.kind == Expression::Kind::unary && node.text == "!") ||
               (node.kind == Expression::Kind::binary &&
                (node.text.contains('&') || node.text.contains('|')));
    }

    [[nodiscard]] Aim making(const Expression& condition, bool wanted) const {
        Aim aim;
        if (is_logical(condition)) {
            for (const Expression& operand : condition.operands)
                aim.add(making(operand, wanted != (condition.text == "!")));
        } else if (condition.kind == Expression::Kind::binary) {
            const Expression& left = condition.operands.front();
            const Expression& right = condition.operands.back();
            const int offset = offset_for(condition.text, wanted);
            aim = setting(left, right, offset);
            if (aim == Aim{}) aim = setting(right, left, -offset);
            // As in `Input.GetAxis("Vertical") > 0.1f`.
            aim.add(pressing_for(without_conversions(left), /*is_negative=*/offset < 0));
        } else if (const std::string name = name_of(condition); !name.empty()) {
            aim.values[name] = wanted ? "true" : "false";
        } else if (wanted && is_librarys(condition, "CompareTag")) {
            const std::string owner = name_of(condition.operands.front());
            if (const auto& tag = condition.operands.back().constant; tag && !owner.empty())
                aim.values[owner + ".tag"] = bytes_of(*tag);
        } else if (wanted) {
            aim = pressing_for(condition);
        }
        return aim;
    }

    /// Sets `variable` to the constant plus `offset`. Empty unless the nodes are of those kinds.
    [[nodiscard]] Aim setting(const Expression& variable, const Expression& constant,
                              int offset) const {
        const std::string name = name_of(variable);
        const std::optional<std::string> value = first_value_of(constant);
        if (name.empty() || !value) return {};
        const Type& type = script_.types[without_conversions(variable).type];
        if (*value == "null")
            return offset == 0 && type.is_unity_object() ? Aim{{{name, "null"}}} : Aim{};
        if (type.is("string")) return {{{name, bytes_of(*value) + (offset == 0 ? "" : "?")}}};
        if (type.is("bool"))
            return {{{name, (*value == "true") == (offset == 0) ? "true" : "false"}}};
        if (type.is_number() && !type.is("char")) {
            const double number = std::strtod(value->c_str(), nullptr) + offset;
            return {
                {{name, type.is_whole() ? fmt::format("{:.0f}", number) : fmt::to_string(number)}}};
        }
        const auto enumerator = std::ranges::find_if(type.enumerators, [&](const auto& it) {
            return (it.value == *value) == (offset == 0);
        });
        return enumerator != type.enumerators.end() ? Aim{{{name, enumerator->name}}} : Aim{};
    }

    /// A constant's, or that of a field whose initializer is one.
    [[nodiscard]] std::optional<std::string> first_value_of(const Expression& node) const {
        if (node.constant || without_conversions(node).kind != Expression::Kind::member)
            return node.constant;
        const Member& field = script_.members[without_conversions(node).member.value()];
        const Expression* initializer = field.is_field() ? field.initializer() : nullptr;
        return initializer != nullptr ? initializer->constant : std::nullopt;
    }

    /// Empty unless the node asks Input about a key.
    [[nodiscard]] Aim pressing_for(const Expression& node, bool is_negative = false) const {
        if (node.kind != Expression::Kind::member) return {};
        const Member& member = script_.members[node.member.value()];
        if (!script_.types[member.owner].is("Input")) return {};
        if (member.name.starts_with("anyKey")) return {.keys = {"Space"}};
        if (node.operands.empty()) return {};

        const Expression& argument = node.operands.front();
        const Type& type = script_.types[argument.type];
        if (const std::string field = name_of(argument); !field.empty() && !type.is_whole())
            return {{{field, "Space"}}, {"Space"}};
        if (!argument.constant) return {};
        if (type.is_whole()) return {.keys = {"Mouse" + *argument.constant}};
        const auto code =
            std::ranges::find(type.enumerators, *argument.constant, &Type::Enumerator::value);
        if (code != type.enumerators.end()) return {.keys = {code->name}};
        const std::string name = bytes_of(*argument.constant);
        if (name == "Horizontal") return {.keys = {is_negative ? "A" : "D"}};
        if (name == "Vertical") return {.keys = {is_negative ? "S" : "W"}};
        return {.keys = {name}};
    }

    [[nodiscard]] bool is_librarys(const Expression& node, std::string_view name) const {
        return node.kind == Expression::Kind::member &&
               script_.members[node.member.value()].name == name &&
               !script_.members[node.member.value()].is_users;
    }

    /// The name by which --set reaches what the node reads. Empty if there is none.
    [[nodiscard]] std::string name_of(const Expression& converted) const {
        const Expression& node = without_conversions(converted);
        if (node.constant) return {};
        if (node.kind == Expression::Kind::variable) {
            const bool is_entry =
                std::ranges::contains(entries_.methods, member_->name, &Entries::Method::name);
            const lower::Method& method = member_->body.value();
            return is_entry && std::ranges::contains(method.functions.front().parameters, node.id)
                       ? method.variables[node.id].name
                       : "";
        }
        if (node.kind != Expression::Kind::member) return {};
        const Member& field = script_.members[node.member.value()];
        if (field.kind != Member::Kind::field) return {};
        if (field.is_static)
            return field.is_users ? script_.types[field.owner].name + '.' + field.name : "";
        if (node.operands.front().kind == Expression::Kind::self) {
            if (is_the_scripts(field.owner)) return field.name;
            const Type& owner = script_.types[field.owner];
            return owner.kind == Type::Kind::component ? owner.name + '.' + field.name : "";
        }
        const std::string owner = name_of(node.operands.front());
        return owner.empty() ? "" : owner + '.' + field.name;
    }

    /// Whether it is the script's class, or a base of that.
    [[nodiscard]] bool is_the_scripts(TypeId owner) const {
        const auto script =
            std::ranges::find(script_.types, entries_.script_class, &Type::identity);
        return std::ranges::contains(script_.lineage(script->id), owner);
    }

    const Script& script_;
    const Entries& entries_;
    const Member* member_ = nullptr;
    std::vector<Aim> aims_;
};

} // namespace

void Aim::add(const Aim& other) {
    for (const auto& [name, value] : other.values) values[name] = value;
    keys.insert(other.keys.begin(), other.keys.end());
}

std::vector<Aim> aims_of(const Script& script, const Entries& entries) {
    return AimFinder{script, entries}.find();
}

} // namespace tracecmp::port
