#include "tools/inspect/live_frame.hpp"

#include <algorithm>

#include "tools/support/names.hpp"

namespace tracecmp::inspect {
namespace {

using trace::Remark;

/// How many frames within frames are read. Each level makes every name longer.
constexpr int deepest_nesting = 4;

} // namespace

bool looks_like_frame(const Memory& memory, Address address) {
    const auto resume = memory.pointer(address);
    const auto destroy = memory.pointer(address + sizeof(Address));
    return resume && destroy && (*resume == 0 || is_code(*resume)) && is_code(*destroy);
}

std::optional<LiveFrame> LiveFrame::at(const Memory& memory, Address address) {
    if (!looks_like_frame(memory, address)) return {};
    const FrameType* type = frame_type_of(*memory.pointer(address + sizeof(Address)));
    if (type == nullptr || !memory.readable(address, type->size)) return {};
    return LiveFrame{memory, *type, address};
}

std::string LiveFrame::name() const {
    if (type_->function.starts_with("operator()")) return "Lambda";
    return pascal_case(type_->function.substr(0, type_->function.find('<')));
}

bool LiveFrame::finished() const { return memory_->pointer(address_) == Address{0}; }

std::uint64_t LiveFrame::resume_index() const {
    const Object index = object_of(*type_->member_for(Role::state));
    return memory_->number(index.address, index.type->size).value_or(0);
}

Object LiveFrame::object_of(const FrameType::Member& member) const {
    return {member.type, address_ + member.offset};
}

std::vector<trace::Field> LiveFrame::fields(std::vector<LiveFrame>& visited) const {
    std::vector<trace::Field> fields;
    add_fields("", 0, fields, visited);
    return fields;
}

void LiveFrame::add_fields(const std::string& prefix, int depth, std::vector<trace::Field>& fields,
                           std::vector<LiveFrame>& visited) const {
    visited.push_back(*this);
    const ValueReader reader{*memory_, *type_, address_};
    const std::uint64_t index = resume_index();
    const bool over = finished();
    fields.push_back(
        {prefix + type_->member_for(Role::state)->name, static_cast<std::int64_t>(index)});

    for (const FrameType::Member& member : type_->members) {
        const bool variable = member.role == Role::parameter || member.role == Role::local;
        if (!variable && member.role != Role::awaiter) continue;
        const std::string name = prefix + member.name;
        const Object object = object_of(member);
        const bool alive = over ? member.role == Role::parameter : type_->in_scope(member, index);

        const auto inner = alive && depth < deepest_nesting ? frame_held_by(object) : std::nullopt;
        if (inner && !std::ranges::contains(visited, inner->address_, &LiveFrame::address_)) {
            fields.push_back({name, trace::Reference{inner->name()}});
            inner->add_fields(name + '.', depth + 1, fields, visited);
        } else if (!variable) {
            continue;
        } else if (!alive && !is_plain(*member.type)) {
            const bool never = memory_->is_unwritten(object.address, member.type->size);
            fields.push_back({name, Remark{never ? "unset" : "out of scope"}});
        } else if (member.name.starts_with("__for_end") &&
                   !memory_->is_unwritten(object.address, member.type->size)) {
            fields.push_back({name, Remark{"end"}}); // It points past the last element.
        } else {
            reader.add(name, member.type_name, object, fields);
        }
    }
}

std::optional<LiveFrame> LiveFrame::frame_held_by(Object object, int hops) const {
    const Type& type = *object.type;
    if (type.is_handle() || type.kind == Type::Kind::reference) {
        const Address target = memory_->pointer(object.address).value_or(0);
        if (type.is_handle()) return at(*memory_, target);
        if (hops == 0 || !Block{address_, type_->size}.holds(target, type.element->size)) return {};
        return frame_held_by({type.element, target}, hops - 1);
    }
    for (const Type::Member& member : type.members) {
        if (auto held = frame_held_by(object.member(member), hops)) return held;
    }
    return {};
}

/// Somewhere in its promise a nested generator must know whom to resume next. So each word there
/// is a candidate, and the parent is the one whose awaiter holds this frame.
std::optional<LiveFrame> LiveFrame::parent() const {
    const FrameType::Member* promise = type_->member_for(Role::promise);
    if (promise == nullptr) return {};
    for (std::size_t offset = 0; offset < promise->type->size; offset += sizeof(Address)) {
        const Address word = memory_->pointer(address_ + promise->offset + offset).value_or(0);
        const auto candidate = word != address_ ? at(*memory_, word) : std::nullopt;
        if (!candidate) continue;
        for (const FrameType::Member& member : candidate->type_->members) {
            if (member.role != Role::awaiter) continue;
            if (!candidate->type_->in_scope(member, candidate->resume_index())) continue;
            const auto held = candidate->frame_held_by(candidate->object_of(member), 0);
            if (held && held->address_ == address_) return candidate;
        }
    }
    return {};
}

LiveFrame LiveFrame::outermost() const {
    LiveFrame frame = *this;
    while (const std::optional<LiveFrame> outer = frame.parent()) frame = *outer;
    return frame;
}

trace::Layout LiveFrame::layout(bool has_own_block) const {
    trace::Layout layout = type_->layout(name());
    const std::optional<Block> block = memory_->block_at(address_);
    if (has_own_block && block && block->size > type_->size) {
        layout.members.push_back(
            {"(allocator)", "", type_->size, block->size - type_->size, Role::allocator});
        layout.size = block->size;
    }
    return trace::with_padding(std::move(layout));
}

bool LiveFrame::clear_if_not_started() const {
    if (finished() || resume_index() != FrameType::not_started) return false;
    type_->clear_body(address_);
    return true;
}

} // namespace tracecmp::inspect
