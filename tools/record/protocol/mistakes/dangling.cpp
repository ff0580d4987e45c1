#include "tools/record/protocol/mistakes/dangling.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/record/protocol/call_stack.hpp"
#include "tools/record/protocol/mistakes/misuse.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::Block;
using inspect::Link;
using trace::Role;

/// A chain of symmetric transfers can leave very many on the stack.
constexpr std::size_t most_running_searched = 32;
constexpr std::size_t most_remarks = 3;

/// The variable or the heap block that has died there.
Block dead_block_at(Address address) {
    if (shadow::state_of(address) == shadow::State::freed) return shadow::freed_block_at(address);
    const std::optional<shadow::Variable> variable = shadow::variable_at(address);
    return variable ? variable->block : Block{address, 1};
}

/// Whether the byte is in a variable of the frame, and not in what a handle or an awaiter uses.
bool is_in_variable(const Coroutine& owner, Address address) {
    const auto* member =
        owner.type != nullptr ? owner.type->member_at(address - owner.frame) : nullptr;
    return member != nullptr && (member->role == Role::local || member->role == Role::parameter ||
                                 member->role == Role::temporary);
}

} // namespace

DanglingFinder::DanglingFinder(CodeMap& code, const CoroutineTable& coroutines, Checks checks,
                               const inspect::Memory& memory)
    : checks{checks}, code_{&code}, coroutines_{&coroutines},
      dead_objects_{&code, checks.has_scope_ends},
      loans_{code, coroutines, memory, checks.recovers} {}

void DanglingFinder::suspends(const std::shared_ptr<Coroutine>& coroutine) {
    if (checks.has_sanitizer) loans_.suspends(coroutine);
}

void DanglingFinder::resumes(const Coroutine& coroutine) {
    last_dead_ = {};
    if (checks.has_sanitizer) loans_.resumes(coroutine);
}

void DanglingFinder::frees(const Coroutine& coroutine) {
    if (checks.has_sanitizer) loans_.frees(coroutine);
}

bool DanglingFinder::is_dead(const Coroutine& coroutine, Address target) const {
    return checks.has_sanitizer && loans_.is_dead(coroutine, target);
}

std::optional<Block> DanglingFinder::live_variable_at(Address address) const {
    if (!checks.has_sanitizer || shadow::state_of(address) != shadow::State::usable) return {};
    return shadow::variable_at(address).transform(
        [](const shadow::Variable& it) { return it.block; });
}

void DanglingFinder::used(Block bytes) {
    const std::optional<Address> poisoned =
        checks.has_sanitizer ? shadow::first_poisoned(bytes) : std::nullopt;
    if (!poisoned) return;
    const Running running = CallStack::of_this_thread().coroutines(most_running_searched);
    if (shadow::is_dead(*poisoned)) {
        used_dead(*poisoned, running);
    } else if (shadow::state_of(*poisoned) == shadow::State::trapped) {
        used_trapped(bytes, running);
    } else {
        remark("reads or writes outside the bounds of an object");
    }
}

/// The trap is for the borrower alone, and for what that has just called. The owner may have a new
/// local in the same place by now.
void DanglingFinder::used_trapped(Block bytes, const Running& running) {
    for (const std::shared_ptr<Coroutine>& coroutine : running) {
        const Loans* loans = loans_.loans_of(*coroutine);
        if (loans == nullptr) continue;
        const auto reference = std::ranges::find_if(loans->dead_references,
                                                    [&](Block it) { return it.overlaps(bytes); });
        const LentMember* lent = loans->unused_dead_member_in(bytes);
        Block block;
        if (reference != loans->dead_references.end()) {
            block = {inspect::word_at(reference->start), 1};
        } else if (lent != nullptr &&
                   !std::ranges::contains(running.begin(), std::ranges::find(running, coroutine),
                                          lent->owner)) {
            block = lent->block();
        }
        if (block.size != 0 && uses_seen_.emplace(coroutine->id, block.start).second)
            report(blame(coroutine, block), block.start);
        return;
    }
}

void DanglingFinder::used_dead(Address address, const Running& running) {
    const int user = running.empty() ? 0 : running.front()->id;
    if (!last_dead_.holds(address, 1)) last_dead_ = dead_block_at(address);
    Block block = last_dead_;

    const std::shared_ptr<Coroutine> owner = coroutines_->with_frame(block.start);
    const bool is_frame = owner && owner->is_freed;
    const bool is_variable = !is_frame || is_in_variable(*owner, address);
    if (is_frame && is_variable) {
        const auto* member = owner->type->member_at(address - owner->frame);
        block = {owner->frame + member->offset, member->type->size};
    }
    if (!uses_seen_.emplace(user, block.start).second) return;

    if (const auto dangling = is_variable ? find_borrower(block, running) : std::nullopt) {
        report(*dangling, address);
    } else if (is_frame) {
        report_use_after_free(*owner, code_->current_site());
    } else if (!running.empty() && running.front()->is_running) {
        // With no link to go by, it may only follow from a mistake that is already named.
        if (!culprits_.contains(user) && !running.front()->is_misused)
            report({running.front().get()}, address);
    } else if (culprits_.empty()) {
        remark("uses an object that has died, and that no coroutine refers to");
    }
}

std::optional<Dangling> DanglingFinder::find_borrower(Block block, const Running& running) const {
    // The code that uses an awaiter's buffer may be an event loop, outside all coroutines.
    std::vector<std::shared_ptr<Coroutine>> suspects = running;
    if (!running.empty()) suspects.push_back(running.front()->caller.lock());
    if (running.empty() || !running.front()->is_running) append(suspects, coroutines_->alive());

    for (const std::shared_ptr<Coroutine>& suspect : suspects) {
        if (suspect && !suspect->has_ended && !path_to(*suspect, block).empty())
            return blame(suspect, block);
    }
    return {};
}

/// One that was handed a reference that dangled already passes the blame on to its caller, if that
/// has the reference too. So does a library's coroutine.
Dangling DanglingFinder::blame(const std::shared_ptr<Coroutine>& user, Block block) const {
    const std::vector<Link> path = path_to(*user, block);
    const std::shared_ptr<Coroutine> caller = user->caller.lock();
    const Loans* loans = loans_.loans_of(*user);
    const bool saw_it_alive = loans != nullptr && !path.empty() &&
                              !std::ranges::contains(loans->dead_at_first, path.back().target);
    if ((saw_it_alive && !user->is_library()) || !caller || path_to(*caller, block).empty())
        return {user.get(), path};
    return blame(caller, block);
}

/// The path stops at the first dead object on the way. A dead string's text is dead too, but the
/// mistake is the reference to the string.
std::vector<Link> DanglingFinder::path_to(const Coroutine& coroutine, Block block) const {
    const std::vector<Link> links = loans_.links_of(coroutine);
    const auto last =
        std::ranges::find_if(links, [&](const Link& link) { return block.holds(link.target, 1); });
    if (last == links.end()) return {};
    std::vector<Link> path{*last};
    while (const std::optional<std::size_t> via = path.front().via)
        path.insert(path.begin(), links[*via]);
    const auto dead = std::ranges::find_if(
        path, [&](const Link& link) { return loans_.is_dead(coroutine, link.target); });
    if (dead != path.end()) path.erase(dead + 1, path.end());
    return path;
}

std::optional<DeadObject> DanglingFinder::object_at(const Coroutine& borrower,
                                                    Address address) const {
    if (const Loans* loans = loans_.loans_of(borrower)) {
        if (const LentMember* lent = loans->dead_member_at(address)) return lent->death;
        for (const shadow::Variable& variable : loans->variables) {
            if (variable.block.holds(address, 1)) return dead_objects_.of(variable);
        }
    }
    if (!shadow::is_dead(address)) return {};
    const std::shared_ptr<Coroutine> owner = coroutines_->with_frame(dead_block_at(address).start);
    if (owner && owner->is_freed && is_in_variable(*owner, address))
        return dead_member(*owner, *owner->type->member_at(address - owner->frame));
    return dead_objects_.at(address);
}

void DanglingFinder::report(Dangling dangling, Address address) {
    const Coroutine& coroutine = *dangling.coroutine;
    if (!dangling.path.empty()) address = dangling.path.back().target;
    culprits_.insert(coroutine.id);
    // One mistake in the source is named once, however many calls make it and lines use it.
    const auto* link = dangling.path.empty() ? nullptr : dangling.path.back().holder;
    dangling.use = code_->current_site();
    if (!reported_.emplace(coroutine.type, link, link != nullptr ? 0 : dangling.use.line()).second)
        return;
    dangling.object = object_at(coroutine, address);

    if (const Loans* loans = loans_.loans_of(coroutine);
        loans != nullptr && loans->outlived.contains(address)) {
        dangling.suspension = loans->outlived.at(address);
    } else if (coroutine.is_suspended) {
        dangling.suspension = coroutine.place;
    }
    report_mistake(trace::Mistake::Kind::dangling, dangling.use, explain(dangling));
}

/// For a fault that is none of a coroutine's.
void DanglingFinder::remark(std::string_view what) {
    if (!checks.recovers || remarked_.size() == most_remarks) return;
    const Site& site = code_->current_site();
    if (!remarked_.insert(&site).second) return;
    send_json(
        {{"remark",
          fmt::format("{} {}. --sanitize stops it there.",
                      site.line() != 0 ? fmt::format("At {} it", site.text()) : "It", what)}});
}

} // namespace tracecmp::protocol
