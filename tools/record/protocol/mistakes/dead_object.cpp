#include "tools/record/protocol/mistakes/dead_object.hpp"

#include "tools/record/protocol/mistakes/scope_ends.hpp"

namespace tracecmp::protocol {
namespace {

/// A string or a vector frees its block as it dies, and still begins with the block's address
/// afterwards.
std::optional<shadow::Variable> owner_of(inspect::Block block, const Site& freed, CodeMap& code) {
    for (const auto& [variable, return_address] : scope_ends::all()) {
        if (!shadow::is_dead(variable) || inspect::word_at(variable) != block.start) continue;
        const Site& died = code.site_of(return_address).for_destructor();
        const std::optional<shadow::Variable> owner = shadow::variable_at(variable);
        if (died.file == freed.file && died.line() == freed.line() && owner &&
            owner->block.size > 2 * sizeof(Address))
            return owner;
    }
    return {};
}

} // namespace

DeadObject dead_member(const Coroutine& owner, const inspect::FrameType::Member& member) {
    const std::string name{member.source_name()};
    DeadObject object{name.empty() ? DeadObject::Kind::temporary : DeadObject::Kind::variable, name,
                      member.role == trace::Role::parameter ? owner.heading : Site{},
                      DeadObject::End::frame, owner.end};
    const auto declarations = owner.declarations_of(member);
    if (member.role == trace::Role::local && declarations.size() == 1) {
        object.made = owner.heading.at_line(declarations[0]->line);
        if (owner.has_ended || !owner.is_freed) {
            object.end = DeadObject::End::scope;
            object.died = owner.heading.at_line(declarations[0]->scope_end.line);
        }
    }
    object.made.function = owner.title();
    return object;
}

DeadObject DeadObjects::of(const shadow::Variable& variable) const {
    using enum DeadObject::End;
    const Site heading = code->heading_of(variable.function);
    std::optional<scope_ends::ScopeEnd> end = scope_ends::find(variable.block.start);
    if (end &&
        code->function_around(end->return_address) != code->function_around(variable.function))
        end.reset();
    const Site died = end ? code->site_of(end->return_address).for_destructor() : Site{};

    if (variable.name.empty()) {
        // GCC gives no line for a temporary. It dies in the statement that made it, unless it was
        // bound to a local reference.
        const bool is_extended =
            died.file != nullptr && died.file->text && died.file->text->closes_block(died.position);
        return {DeadObject::Kind::temporary,
                {},
                end && !is_extended ? died : heading.at_line(variable.line),
                is_extended ? scope : statement,
                died};
    }

    DeadObject object{DeadObject::Kind::variable, std::string{variable.name},
                      variable.line != 0 ? heading.at_line(variable.line) : heading, scope, died};
    // The text is more exact than a report, which may have the line of the scope's last statement.
    const source::Body* body = code->body_of(variable.function);
    const source::Local* declared =
        body != nullptr ? body->local_at(variable.name, variable.line) : nullptr;
    if (declared != nullptr && declared->scope_end != body->close) {
        object.died = heading.at_line(declared->scope_end.line);
    } else if (declared != nullptr || object.made.line() == heading.line() ||
               (has_scope_ends && !end)) {
        object.end = function;
        object.died = code->end_of(variable.function);
    }
    return object;
}

std::optional<DeadObject> DeadObjects::at(Address address) const {
    if (shadow::state_of(address) == shadow::State::dead_local)
        return shadow::variable_at(address).transform(
            [&](const shadow::Variable& it) { return of(it); });

    const inspect::Block block = shadow::freed_block_at(address);
    const Site& freed = code->caller_among(shadow::calls_that_freed(address)).for_destructor();
    if (const std::optional<shadow::Variable> owner = owner_of(block, freed, *code))
        return of(*owner);
    return DeadObject{.made = code->caller_among(shadow::calls_that_allocated(address)),
                      .died = freed};
}

} // namespace tracecmp::protocol
