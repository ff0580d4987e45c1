// Turns bytes into a trace's values, by their type. No address gets out: a pointer reads as what it
// points to, or failing that as its type. Library types are read through DWARF like any other, by
// the names of their members, and one that has other names is simply shown as its type.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/inspect/frame_type.hpp"
#include "tools/inspect/memory.hpp"
#include "tools/trace/value.hpp"

namespace tracecmp::inspect {

/// Something in memory.
struct Object {
    const Type* type = nullptr;
    Address address = 0;

    [[nodiscard]] Object member(const Type::Member& part) const {
        return {part.type, address + part.offset};
    }
};

/// Whether its bytes mean the same after its life has ended, as they lead nowhere else.
bool is_plain(const Type& type);

/// Reads the members of one frame.
class ValueReader {
public:
    ValueReader(const Memory& memory, const FrameType& type, Address frame)
        : memory_{&memory}, frame_type_{&type}, frame_{frame} {}

    /// Adds a field for the object, and dotted ones for its public members or its first elements.
    void add(const std::string& name, const std::string& type_name, Object object,
             std::vector<trace::Field>& fields, int depth = 0) const;

private:
    [[nodiscard]] std::optional<trace::Value> value_of(Object object) const;
    [[nodiscard]] std::optional<trace::Value> number_of(Object object) const;
    [[nodiscard]] std::optional<trace::Value> floats_of(Object object) const;
    [[nodiscard]] std::optional<trace::Value> letters_of(Object array) const;
    [[nodiscard]] std::optional<trace::Value> text_of(Object object) const;
    [[nodiscard]] trace::Value target_of(Object pointer) const;
    [[nodiscard]] bool may_follow(const Type& pointer, Address target) const;
    [[nodiscard]] std::optional<std::vector<Object>> elements_of(Object object,
                                                                 std::size_t& count) const;

    const Memory* memory_;
    const FrameType* frame_type_;
    Address frame_;
};

} // namespace tracecmp::inspect
