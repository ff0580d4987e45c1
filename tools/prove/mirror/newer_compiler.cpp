#include "tools/prove/mirror/newer_compiler.hpp"

#include <algorithm>

namespace tracecmp::prove {
namespace {

using trace::Allocation;
using trace::Field;

// Spiral is the one effect that walks an IEnumerable twice.
constexpr std::string_view sequence_type = "<Points>d__2";
constexpr std::string_view sequence_parts = "<path>5__2.";
constexpr std::string_view argument_of_walk = "<>7__wrap2.<>3__count";

bool is_hoisted(const std::string& name) {
    return name.contains(">5__") || name.starts_with("<>7__") || name.starts_with("<>8__");
}

void clear_hoisted_references(std::vector<Field>& fields) {
    for (Field& field : fields) {
        if (!is_hoisted(field.name)) continue;
        const auto* object = std::get_if<trace::Reference>(&field.value);
        // A List's enumerator is a struct, so it is zeroed where an object would become null.
        const bool is_struct = object != nullptr && object->type.ends_with(".Enumerator");
        if ((object != nullptr && !is_struct) || std::holds_alternative<std::string>(field.value))
            field.value = {};
        if (field.name.ends_with("._index")) field.value = std::int64_t{0};
    }
    std::erase_if(fields, [](const Field& field) {
        return field.name.contains('.') && !field.name.ends_with("._index");
    });
}

/// The string that C# 9 makes of a char, just before it joins that to a longer one.
bool is_letter_before_concat(const Allocation& letter, const Allocation& next) {
    return letter.csharp_type == "string(1)" && next.csharp_type.starts_with("string(") &&
           letter.step == next.step;
}

} // namespace

void NewerCompiler::edit_dispose(Probe& ours) {
    for (auto action = ours.actions.begin(); action + 1 < ours.actions.end(); ++action) {
        if (action->call != "Dispose") continue;
        action->machine.state = -2;
        clear_hoisted_references(action->machine.fields);
        action[1] = {.call = "MoveNext",
                     .returned = false,
                     .machine = action->machine,
                     .scene = action->scene};
        seen_.emplace("Dispose sets the state to -2 and clears the hoisted references, so a "
                      "MoveNext after it does nothing.");
    }
}

void NewerCompiler::edit_allocations(std::vector<trace::Frame>& ours) {
    bool has_sequence = false;
    for (trace::Frame& frame : ours) {
        std::vector<Allocation>& made = frame.allocations;
        if (const auto letter = std::ranges::adjacent_find(made, is_letter_before_concat);
            letter != made.end()) {
            made.erase(letter);
            seen_.emplace("`text += letter` makes one string, and not two.");
        }
        const auto is_copy = [&](const Allocation& allocation) {
            return allocation.csharp_type == sequence_type && std::exchange(has_sequence, true);
        };
        if (std::erase_if(made, is_copy) > 0) {
            seen_.emplace("A second foreach reuses the IEnumerable's object, so the fields of that "
                          "object are compared only through the enumerator.");
        }
    }
}

void NewerCompiler::hide_second_walk(trace::Step& step) {
    const auto holds_sequence = [](const Field& field) {
        const auto* object = std::get_if<trace::Reference>(&field.value);
        return object != nullptr && object->type == sequence_type;
    };
    if (std::ranges::none_of(step.fields, holds_sequence)) return;
    std::erase_if(step.fields, [](const Field& field) {
        return field.name.starts_with(sequence_parts) || field.name == argument_of_walk;
    });
}

} // namespace tracecmp::prove
