#include "tools/record/protocol/mistakes/loans.hpp"

#include <algorithm>
#include <utility>

#include "tools/record/protocol/call_stack.hpp"
#include "tools/record/protocol/mistakes/scope_ends.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::Block;
using inspect::Link;
using trace::Role;

std::vector<Address> words_in(Block block) {
    std::vector<Address> words;
    for (Address at = block.start / sizeof(Address) * sizeof(Address); at < block.end();
         at += sizeof(Address))
        words.push_back(inspect::word_at(at));
    return words;
}

bool has_died(const LentMember& lent, const Site& place) {
    const Coroutine& owner = *lent.owner;
    if (owner.is_freed) return true;
    if (lent.member->role != Role::local) return false;
    if (owner.has_ended) return true;
    if (owner.body == nullptr || !owner.body->holds(place.position)) return false;
    const auto declarations = owner.declarations_of(*lent.member);
    return !declarations.empty() &&
           std::ranges::all_of(declarations, [&](const source::Local* declared) {
               return declared->is_dead_at(place.position);
           });
}

/// To compare or to copy a pointer is no use of its object. A reference cannot be read without one.
bool is_reference(const Link& link) {
    const inspect::FrameType::Member& root = *link.root;
    return !link.via && root.role == Role::parameter &&
           (root.type->kind == inspect::Type::Kind::reference || root.source_name() == "this" ||
            root.is_closure());
}

void untrap_all(Loans& loans) {
    std::ranges::for_each(std::exchange(loans.dead_references, {}), shadow::untrap);
    for (const auto& lent : loans.members) {
        if (lent->death) shadow::untrap(lent->block());
    }
}

} // namespace

bool LentMember::is_dead_and_unused() const {
    if (!death) return false;
    return !contents_when_freed || shadow::is_dead(block().start) ||
           *contents_when_freed == words_in(block());
}

const LentMember* Loans::unused_dead_member_in(Block bytes) const {
    const auto found = std::ranges::find_if(members, [&](const auto& lent) {
        return lent->block().overlaps(bytes) && lent->is_dead_and_unused();
    });
    return found != members.end() ? found->get() : nullptr;
}

const LentMember* Loans::dead_member_at(Address target) const {
    const auto found = std::ranges::find_if(
        members, [&](const auto& lent) { return lent->death && lent->block().holds(target, 1); });
    return found != members.end() ? found->get() : nullptr;
}

const Loans* LoanBook::loans_of(const Coroutine& coroutine) const {
    const auto found = loans_.find(coroutine.id);
    return found != loans_.end() ? &found->second : nullptr;
}

bool LoanBook::is_dead(const Coroutine& coroutine, Address target) const {
    const Loans* loans = loans_of(coroutine);
    return shadow::is_dead(target) ||
           (loans != nullptr && loans->unused_dead_member_in({target, 1}) != nullptr);
}

std::vector<Link> LoanBook::links_of(const Coroutine& coroutine) const {
    if (coroutine.block().size == 0 || coroutine.is_freed) return {};
    return inspect::links_of(*coroutine.type, coroutine.frame, [&](Block block) {
        if (shadow::is_dead(block.start)) return shadow::is_dead(block.end() - 1);
        return memory_->readable(block.start, block.size);
    });
}

void LoanBook::borrow(const Coroutine& borrower, Loans& loans) {
    loans.thread = CallStack::of_this_thread().thread;
    for (const Link& link : links_of(borrower)) {
        if (link.root->role != Role::parameter || borrower.block().holds(link.target, 1)) continue;
        if (shadow::is_dead(link.target)) {
            loans.dead_at_first.push_back(link.target);
        } else if (const std::shared_ptr<Coroutine> owner = coroutines_->around(link.target)) {
            const auto* member = owner->type->member_at(link.target - owner->frame);
            if (member == nullptr || member->role == Role::promise || member->role == Role::header)
                continue;
            auto& lent = lent_[owner->id];
            auto found = std::ranges::find(lent, member, &LentMember::member);
            if (found == lent.end())
                found = lent.insert(found, std::make_shared<LentMember>(owner, member));
            loans.members.push_back(*found);
        } else if (const auto variable = shadow::variable_at(link.target)) {
            loans.variables.push_back(*variable);
            scope_ends::keep_next(variable->block.start);
        }
    }
}

void LoanBook::review_lent(const Coroutine& owner, const Site& place) {
    const auto found = lent_.find(owner.id);
    if (found == lent_.end()) return;
    std::erase_if(found->second, [&](const std::shared_ptr<LentMember>& lent) {
        if (!lent->death && has_died(*lent, place)) lent->death = dead_member(owner, *lent->member);
        if (owner.is_freed) lent->contents_when_freed = words_in(lent->block());
        return lent->death.has_value();
    });
    if (found->second.empty()) lent_.erase(found);
}

void LoanBook::suspends(const std::shared_ptr<Coroutine>& coroutine) {
    const auto [entry, is_first] = loans_.try_emplace(coroutine->id);
    if (is_first) borrow(*coroutine, entry->second);
    untrap_all(entry->second);
    review_lent(*coroutine, *coroutine->place);
}

void LoanBook::resumes(const Coroutine& coroutine) {
    Loans& loans = loans_[coroutine.id];
    if (loans.thread != 1 && loans.thread != CallStack::of_this_thread().thread) {
        for (const shadow::Variable& variable : loans.variables)
            shadow::restore_if_unmapped(variable.block);
    }
    for (const auto& lent : loans.members) {
        // The owner may be what has resumed it, as the reader of a generator does.
        const Coroutine& owner = *lent->owner;
        if (!lent->death && owner.is_running)
            review_lent(owner,
                        code_->site_of(CallStack::of_this_thread().return_address_in(owner)));
        if (sets_traps_ && lent->is_dead_and_unused()) shadow::trap(lent->block());
    }

    std::map<Address, const Site*> outlived;
    for (const Link& link : links_of(coroutine)) {
        // Only a parameter is sure to mean the old object, and not a new one in the same place.
        const bool is_lent =
            link.root->role == Role::parameter && loans.dead_member_at(link.target) != nullptr;
        if (!is_lent && !is_dead(coroutine, link.target)) continue;
        if (sets_traps_ && is_reference(link))
            shadow::trap(loans.dead_references.emplace_back(coroutine.frame + link.root->offset,
                                                            sizeof(Address)));
        const auto earlier = loans.outlived.find(link.target);
        outlived[link.target] = earlier != loans.outlived.end() ? earlier->second : coroutine.place;
    }
    loans.outlived = std::move(outlived);
}

void LoanBook::frees(const Coroutine& coroutine) {
    review_lent(coroutine, *coroutine.place);
    auto loans = loans_.extract(coroutine.id);
    if (!loans) return;
    untrap_all(loans.mapped());
    for (const shadow::Variable& variable : loans.mapped().variables)
        scope_ends::release(variable.block.start);
}

} // namespace tracecmp::protocol
