#include "tools/record/machine_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "lowered/runtime/field.hpp"
#include "lowered/runtime/string.hpp"
#include "tools/source/suspension_points.hpp"

namespace tracecmp::record {
namespace {

using trace::Role;
using ListEnumerator = lowered::List<engine::Vector3>::Enumerator;

struct AsValue {
    std::string_view script;

    trace::Value operator()(bool truth) const { return truth; }
    trace::Value operator()(int number) const { return std::int64_t{number}; }
    trace::Value operator()(float number) const { return number; }
    trace::Value operator()(engine::Vector3 v) const { return std::vector{v.x, v.y, v.z}; }
    trace::Value operator()(lowered::MonoBehaviour* /*self*/) const {
        return trace::Reference{std::string{script}};
    }
    trace::Value operator()(const ListEnumerator& /*it*/) const {
        return trace::Reference{"List<Vector3>.Enumerator"};
    }
    trace::Value operator()(const unity::PlainValue& value) const { return traced(value); }
    trace::Value operator()(const lowered::Object* object) const {
        if (object == nullptr) return {};
        if (object->type() == lowered::String::csharp_type) return object->describe();
        return trace::Reference{std::string{object->type()}};
    }
};

/// One level down: a display class's variables, an inner iterator's fields, a list's position.
void add_members(const lowered::Field& field, const AsValue& as_value,
                 std::vector<trace::Field>& fields) {
    if (const auto* enumerator = std::get_if<ListEnumerator>(&field.value)) {
        fields.push_back({fmt::format("{}._index", field.name), as_value(enumerator->index)});
    }
    const auto* object = std::get_if<const lowered::Object*>(&field.value);
    if (object == nullptr || *object == nullptr) return;
    for (const lowered::Field& member : (*object)->fields()) {
        fields.push_back(
            {fmt::format("{}.{}", field.name, member.name), std::visit(as_value, member.value)});
    }
}

/// By the alternatives of lowered::Field::Value.
constexpr auto field_types =
    std::to_array<std::string_view>({"bool", "int", "float", "Vector3", "object", "MonoBehaviour",
                                     "List<Vector3>.Enumerator", "value"});
static_assert(field_types.size() == std::variant_size_v<lowered::Field::Value>);

/// Roslyn's names tell what a field is for. Current does the work of a C++ generator's promise.
Role role_of(std::string_view name) {
    if (name == "<>1__state") return Role::state;
    if (name == "<>2__current") return Role::promise;
    if (name == "<>l__initialThreadId") return Role::header;
    const bool passed = name == "<>4__this" || name.starts_with("<>3__") || !name.starts_with('<');
    return passed ? Role::parameter : Role::local;
}

} // namespace

trace::Value traced(const unity::PlainValue& value) {
    return std::visit(
        []<class Plain>(const Plain& plain) -> trace::Value {
            if constexpr (std::same_as<Plain, unity::SomeObject>)
                return trace::Reference{std::string{trace::Reference::any_type}};
            else
                return plain;
        },
        value);
}

std::string method_name(std::string_view type, std::string_view script) {
    if (type.starts_with('<')) type = type.substr(1, type.find('>') - 1);
    return std::string{type == "Run" ? script : type};
}

trace::Layout machine_layout(const lowered::Object& machine, inspect::Block block,
                             std::string name) {
    const auto offset_of = [&](const void* part) {
        return inspect::address_of(part) - block.start;
    };
    trace::Layout layout{.coroutine = std::move(name), .size = block.size};
    for (const lowered::Field& field : machine.fields()) {
        layout.members.push_back({std::string{field.name},
                                  std::string{field_types.at(field.value.index())},
                                  offset_of(field.address), field.size, role_of(field.name)});
    }
    // With several interfaces, their vtable pointers come first and the Object last.
    if (offset_of(&machine) > 0) {
        const std::size_t first_field =
            std::ranges::min(layout.members, {}, &trace::Layout::Member::offset).offset;
        layout.members.push_back({"(interfaces)", "vtables", 0, first_field, Role::header});
    }
    layout.members.push_back({"(object header)", "vtable, count", offset_of(&machine),
                              sizeof(lowered::Object), Role::header});
    return trace::with_padding(std::move(layout));
}

void read_fields(const lowered::IEnumerator& machine, std::string_view script, trace::Step& step) {
    const AsValue as_value{script};
    step.current = as_value(machine.Current());
    for (const lowered::Field& field : machine.fields()) {
        if (const int* state = std::get_if<int>(&field.value);
            state != nullptr && field.name == "<>1__state") {
            step.state = *state;
        } else if (field.name != "<>2__current") {
            step.fields.push_back({std::string{field.name}, std::visit(as_value, field.value)});
            add_members(field, as_value, step.fields);
        }
    }
}

BodyReader machine_reader(const trace::Source& source, std::string script) {
    return [points = source::find_suspension_points(source, trace::Style::lowered),
            script = std::move(script)](trace::Step& step, const void* body) {
        const auto& machine = *static_cast<const lowered::IEnumerator*>(body);
        step.coroutine = method_name(machine.type(), script);
        read_fields(machine, script, step);
        if (step.result != engine::StepResult::suspended) return;

        step.yielded = machine.Current() != nullptr ? machine.Current()->describe() : "null";
        const auto point =
            std::ranges::find_if(points, [&](const trace::SuspensionPoint& candidate) {
                return candidate.csharp_type == machine.type() && candidate.state == step.state;
            });
        if (point != points.end()) step.line = point->line;
    };
}

} // namespace tracecmp::record
