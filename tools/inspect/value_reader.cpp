#include "tools/inspect/value_reader.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

namespace tracecmp::inspect {
namespace {

using Kind = Type::Kind;
using trace::Reference;
using trace::Remark;
using trace::Value;

// A step's fields are for reading at a glance, and there is a set for every step.
constexpr int most_levels = 2;
constexpr std::size_t most_elements = 8;
constexpr std::size_t most_letters = 1000;

/// The member of that name, at any depth.
std::optional<Object> find_member(Object object, std::string_view name) {
    for (const Type::Member& member : object.type->members) {
        if (member.name == name) return object.member(member);
        if (const auto found = find_member(object.member(member), name)) return found;
    }
    return {};
}

/// Whether an object of type `outer` has a `wanted` at that offset.
bool has_at(const Type& outer, std::size_t offset, const Type& wanted) {
    if (offset >= outer.size) return false;
    if (offset == 0 && &outer == &wanted) return true;
    if (outer.name == "string") return wanted.kind == Kind::character; // Its own short text.
    if (outer.kind == Kind::array && outer.element->size > 0) {
        return has_at(*outer.element, offset % outer.element->size, wanted);
    }
    return std::ranges::any_of(outer.members, [&](const Type::Member& member) {
        return offset >= member.offset && has_at(*member.type, offset - member.offset, wanted);
    });
}

bool is_float(const Type& type) {
    return type.kind == Kind::floating && type.size == sizeof(float);
}

std::int64_t sign_extended(std::uint64_t bits, std::size_t size) {
    const std::size_t spare = 64 - 8 * size;
    return static_cast<std::int64_t>(bits << spare) >> spare;
}

} // namespace

bool is_plain(const Type& type) {
    if (type.kind == Kind::array) return is_plain(*type.element);
    if (type.kind == Kind::pointer || type.kind == Kind::reference) return false;
    if (type.kind != Kind::record) return type.kind != Kind::opaque;
    return !type.members.empty() && std::ranges::all_of(type.members, [](const auto& member) {
        return is_plain(*member.type);
    });
}

void ValueReader::add(const std::string& name, const std::string& type_name, Object object,
                      std::vector<trace::Field>& fields, int depth) const {
    if (std::optional<Value> value = value_of(object)) {
        fields.push_back({name, std::move(*value)});
        return;
    }
    std::size_t count = 0;
    const auto elements = elements_of(object, count);
    const bool counted = elements && type_name.starts_with("vector<");
    fields.push_back(
        {name, Reference{counted ? fmt::format("{}({})", type_name, count) : type_name}});
    if (depth == most_levels) return;

    for (std::size_t i = 0; elements && i < elements->size(); ++i) {
        const Object element = (*elements)[i];
        add(fmt::format("{}.[{}]", name, i), element.type->name, element, fields, depth + 1);
    }
    for (const Type::Member& member : object.type->members) {
        if (!member.is_public || member.name.empty() || member.name.starts_with('_')) continue;
        add(name + '.' + member.name, member.type->name, object.member(member), fields, depth + 1);
    }
}

std::optional<Value> ValueReader::value_of(Object object) const {
    const Type& type = *object.type;
    // Nothing ever writes the one byte of an empty struct.
    if (type.kind == Kind::record && type.members.empty()) return {};
    if (memory_->is_unwritten(object.address, type.size)) return Remark{"unset"};

    switch (type.kind) {
    case Kind::pointer:
    case Kind::reference: return target_of(object);
    case Kind::array: return letters_of(object);
    case Kind::opaque: return {};
    case Kind::record: break;
    default: return number_of(object);
    }
    if (type.name == "string" || type.name == "string_view") return text_of(object);
    if (type.is_handle() || type.name == "exception_ptr")
        return Remark{memory_->pointer(object.address) == Address{0} ? "empty" : "set"};
    if (type.name.starts_with("__normal_iterator<") || type.name.starts_with("array<char,"))
        return value_of(object.member(type.members[0]));
    return floats_of(object);
}

std::optional<Value> ValueReader::number_of(Object object) const {
    const Type& type = *object.type;
    const std::optional<std::uint64_t> bits = memory_->number(object.address, type.size);
    if (!bits) return {};
    switch (type.kind) {
    case Kind::boolean: return *bits != 0;
    case Kind::signed_integer: return sign_extended(*bits, type.size);
    case Kind::character:
        if (*bits < 0x80) return std::string(1, static_cast<char>(*bits));
        break;
    case Kind::floating:
        if (is_float(type)) return std::bit_cast<float>(static_cast<std::uint32_t>(*bits));
        if (type.size == sizeof(double)) return std::bit_cast<double>(*bits);
        return {};
    case Kind::enumeration: {
        const bool is_signed = type.element->kind == Kind::signed_integer;
        const auto number =
            is_signed ? sign_extended(*bits, type.size) : static_cast<std::int64_t>(*bits);
        const auto named = type.enumerators.find(number);
        if (named != type.enumerators.end()) return Remark{named->second};
        return number;
    }
    default: break;
    }
    if (!std::in_range<std::int64_t>(*bits)) return Remark{fmt::to_string(*bits)};
    return static_cast<std::int64_t>(*bits);
}

/// A vector, a quaternion or a colour: two to four floats, all of them written.
std::optional<Value> ValueReader::floats_of(Object object) const {
    const std::vector<Type::Member>& members = object.type->members;
    if (members.size() < 2 || members.size() > 4) return {};
    std::vector<float> floats;
    for (const Type::Member& member : members) {
        const auto value = is_float(*member.type) ? value_of(object.member(member)) : std::nullopt;
        if (!value || !std::holds_alternative<float>(*value)) return {};
        floats.push_back(std::get<float>(*value));
    }
    return floats;
}

/// A char array as text. That ends at a null, or where nothing has been written.
std::optional<Value> ValueReader::letters_of(Object array) const {
    if (array.type->element->kind != Kind::character) return {};
    std::optional<std::string> text =
        memory_->bytes(array.address, std::min(array.type->size, most_letters + 1));
    // A table of rows has the same element, but is no one text.
    if (!text || std::ranges::count(array.type->name, '[') > 1) return {};
    text->resize(
        std::min(text->find('\0'), text->find_last_not_of(static_cast<char>(unwritten)) + 1));
    return text->size() > most_letters ? text->substr(0, most_letters) + "..." : *text;
}

std::optional<Value> ValueReader::text_of(Object object) const {
    const bool owns = object.type->name == "string";
    const auto start = find_member(object, owns ? "_M_p" : "_M_str");
    const auto length = find_member(object, owns ? "_M_string_length" : "_M_len");
    if (!start || !length) return {};
    const auto letters = memory_->pointer(start->address);
    const auto count = memory_->number(length->address, length->type->size);
    if (!letters || !count) return {};
    if (*count == 0) return std::string{};
    if (!memory_->readable(*letters, *count)) return {};
    return *memory_->bytes(*letters, std::min<std::size_t>(*count, most_letters)) +
           (*count > most_letters ? "..." : "");
}

Value ValueReader::target_of(Object pointer) const {
    const Type& type = *pointer.type;
    Value unknown = Reference{type.element_name};
    const std::optional<Address> target = memory_->pointer(pointer.address);
    if (target == Address{0}) return {};
    if (!target || !may_follow(type, *target)) return unknown;

    if (type.kind == Kind::pointer && type.element->kind == Kind::character &&
        is_constant(*target, 1)) {
        std::string text;
        for (Address at = *target; is_constant(at, 1); ++at) {
            const std::string letter = *memory_->bytes(at, 1);
            if (letter[0] == '\0') break;
            if (text.size() == most_letters) return text + "...";
            text += letter;
        }
        return text;
    }
    // One step only, so that pointers that lead in a circle come to an end.
    if (!is_plain(*type.element) && type.element->name != "string") return unknown;
    return value_of({type.element, *target}).value_or(unknown);
}

/// A pointer, unlike a reference, may be just past an array, where something else begins.
bool ValueReader::may_follow(const Type& pointer, Address target) const {
    const Type& element = *pointer.element;
    if (element.size == 0 || !memory_->readable(target, element.size)) return false;
    if (pointer.kind == Kind::reference) return true;
    if (Block{frame_, frame_type_->size}.holds(target, 1)) {
        return std::ranges::any_of(frame_type_->members, [&](const Type::Member& member) {
            const Address start = frame_ + member.offset;
            return target >= start && has_at(*member.type, target - start, element);
        });
    }
    return memory_->block_at(target) || is_constant(target, element.size);
}

/// The first few of an array, a std::array or a std::vector; `count` is how many there are.
std::optional<std::vector<Object>> ValueReader::elements_of(Object object,
                                                            std::size_t& count) const {
    const Type& type = *object.type;
    if (type.name.starts_with("array<") && type.members.size() == 1) {
        return elements_of(object.member(type.members[0]), count);
    }
    Object first{type.element, object.address};
    std::size_t bytes = type.size;
    if (type.name.starts_with("vector<") && type.kind == Kind::record) {
        const auto start = find_member(object, "_M_start");
        const auto finish = find_member(object, "_M_finish");
        if (!start || !finish || start->type->kind != Kind::pointer) return {};
        first = {start->type->element, memory_->pointer(start->address).value_or(0)};
        bytes = memory_->pointer(finish->address).value_or(0) - first.address;
    } else if (type.kind != Kind::array) {
        return {};
    }
    if (first.type->size == 0 || (bytes > 0 && !memory_->readable(first.address, bytes))) return {};

    count = bytes / first.type->size;
    std::vector<Object> elements;
    elements.reserve(most_elements);
    for (std::size_t i = 0; i < std::min(count, most_elements); ++i) {
        elements.push_back({first.type, first.address + i * first.type->size});
    }
    return elements;
}

} // namespace tracecmp::inspect
