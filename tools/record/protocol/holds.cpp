#include "tools/record/protocol/holds.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/inspect/links.hpp"
#include "tools/support/short_names.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::FrameType;
using inspect::Object;
using inspect::Type;
using trace::Role;

class Holds {
public:
    Holds(const HoldsReader& rules, const Coroutine& coroutine, const inspect::LiveFrame& frame,
          trace::Event& event)
        : rules_{&rules}, coroutine_{&coroutine}, frame_{&frame}, event_{&event},
          values_{*rules.memory, frame.type(), frame.address()} {}

    void add_member(const FrameType::Member& member) {
        if (member.role != Role::parameter && member.role != Role::local) return;
        const Object object = frame_->object_of(member);
        const std::string name = unique_name(member);
        if (member.role == Role::local && !is_alive(member)) {
            const bool never = rules_->memory->is_unwritten(object.address, member.type->size);
            add_remark(name, never ? "unset" : "out of scope");
        } else if (member.name.starts_with("__for_end")) {
            add_remark(name, "end"); // It points past the last element.
        } else if (member.is_closure()) {
            add_captures(*member.type->element, inspect::word_at(object.address));
        } else {
            add_variable(name, member.type_name, object);
        }
    }

    void add_promise(Object promise) {
        for (const Type::Member& member : promise.type->members) {
            const bool is_private = !member.is_public || member.name.starts_with('_');
            if (member.name.empty() || member.name.starts_with("_M_") ||
                (is_private && rules_->is_folded(member.file)))
                continue;
            values_.add("promise." + member.name, member.type->name, promise.member(member),
                        event_->fields, 1);
        }
    }

private:
    /// Clang's locals may share a name. Those after the first get two numbers, as all of GCC's
    /// have.
    [[nodiscard]] std::string unique_name(const FrameType::Member& member) const {
        const bool is_taken =
            std::ranges::contains(event_->fields, member.name, &trace::Field::name);
        return is_taken ? fmt::format("{}_0_{}", member.name, member.offset) : member.name;
    }

    [[nodiscard]] bool is_alive(const FrameType::Member& local) const {
        if (!coroutine_->has_begun || coroutine_->has_ended) return false;
        const Site& here = *coroutine_->place;
        const auto declarations = coroutine_->declarations_of(local);
        if (declarations.empty() || !coroutine_->body->holds(here.position))
            return frame_->type().in_scope(local, frame_->resume_index());
        return std::ranges::any_of(declarations, [&](const source::Local* declared) {
            return declared->is_alive_at(here.position);
        });
    }

    /// They are members of the lambda, and the frame has only a pointer to that.
    void add_captures(const Type& closure, Address address) {
        for (const Type::Member& capture : closure.members) {
            const std::string name{capture.capture_name()};
            if (rules_->is_dead(address))
                add_remark(name, "dead");
            else
                add_variable(name, capture.type->name, {capture.type, address + capture.offset});
            if (!std::ranges::contains(event_->outside, name)) event_->outside.push_back(name);
        }
    }

    void add_variable(const std::string& name, const std::string& type_name, Object object) {
        const Type& type = *object.type;
        const Address target = inspect::target_of(*rules_->memory, object).value_or(0);
        const bool is_outside = target != 0 && !coroutine_->block().holds(target, 1);
        if (is_outside) event_->outside.push_back(name);

        if (is_outside && rules_->is_dead(target)) {
            add_remark(name, "dead");
        } else if (is_outside && (type.kind == Type::Kind::reference || name == "this") &&
                   shows_insides(*type.element) &&
                   rules_->memory->readable(target, type.element->size)) {
            values_.add(name, type.element_name, {type.element, target}, event_->fields, 1);
        } else {
            values_.add(name, type_name, object, event_->fields);
        }
    }

    [[nodiscard]] bool shows_insides(const Type& type) const {
        return type.name.starts_with("vector<") || type.name.starts_with("array<") ||
               type.kind != Type::Kind::record || !rules_->is_folded(type.file);
    }

    void add_remark(const std::string& name, const char* remark) {
        event_->fields.push_back({name, trace::Remark{remark}});
    }

    const HoldsReader* rules_;
    const Coroutine* coroutine_;
    const inspect::LiveFrame* frame_;
    trace::Event* event_;
    inspect::ValueReader values_;
};

} // namespace

void HoldsReader::read(const Coroutine& coroutine, const inspect::LiveFrame& frame,
                       trace::Event& event) const {
    const FrameType& type = frame.type();
    event.fields.push_back(
        {type.member_for(Role::state)->name, static_cast<std::int64_t>(frame.resume_index())});
    Holds holds{*this, coroutine, frame, event};
    for (const FrameType::Member& member : type.members) holds.add_member(member);
    if (const FrameType::Member* promise = type.member_for(Role::promise))
        holds.add_promise(frame.object_of(*promise));
    for (trace::Field& field : event.fields) {
        if (auto* object = std::get_if<trace::Reference>(&field.value))
            object->type = without_long_arguments(object->type);
    }
}

} // namespace tracecmp::protocol
