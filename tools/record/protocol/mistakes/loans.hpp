// What each coroutine has borrowed: the objects outside its frame that its parameters refer to.
//
// They are noted at its first suspension, while they are still alive. For an object on a stack, the
// sanitizer's description is copied then, because a later call may overwrite it.
//
// An object in another coroutine's frame needs more. The sanitizer takes a frame for one block, and
// does not see its locals die. Such a local is dead once its owner is seen outside its scope. While
// the borrower runs, the local is poisoned with shadow::trap(), so the sanitizer reports any use.
//
// A reference parameter gets a trap of its own once its object is dead, and so does `this`. That
// finds a use even if a pool has given the object's memory to another, or if the code that reads
// the object has no checks, as in a library that was built beforehand.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "tools/inspect/links.hpp"
#include "tools/record/protocol/coroutine_table.hpp"
#include "tools/record/protocol/mistakes/dead_object.hpp"

namespace tracecmp::protocol {

/// A member of one coroutine's frame that others have borrowed.
struct LentMember {
    std::shared_ptr<Coroutine> owner;
    const inspect::FrameType::Member* member = nullptr;
    /// Set once it has died.
    std::optional<DeadObject> death;
    /// Its bytes as its frame was freed. If they change, a pool has given the memory out again.
    std::optional<std::vector<Address>> contents_when_freed;

    [[nodiscard]] inspect::Block block() const {
        return {owner->frame + member->offset, member->type->size};
    }
    [[nodiscard]] bool is_dead_and_unused() const;
};

struct Loans {
    /// The thread on which the borrower first suspended.
    int thread = 0;
    std::vector<shadow::Variable> variables;
    std::vector<std::shared_ptr<LentMember>> members;
    /// Those targets of its links that were dead when it was last resumed, each with the first
    /// suspension after which it was.
    std::map<Address, const Site*> outlived;
    /// Those that had died before its first suspension.
    std::vector<Address> dead_at_first;
    /// The members of its frame that have a trap.
    std::vector<inspect::Block> dead_references;

    /// The dead one of `members` that has any of these bytes, or null.
    [[nodiscard]] const LentMember* unused_dead_member_in(inspect::Block bytes) const;
    /// The same, even if its memory is in use again.
    [[nodiscard]] const LentMember* dead_member_at(Address target) const;
};

class LoanBook {
public:
    LoanBook(CodeMap& code, const CoroutineTable& coroutines, const inspect::Memory& memory,
             bool sets_traps)
        : code_{&code}, coroutines_{&coroutines}, memory_{&memory}, sets_traps_{sets_traps} {}

    void suspends(const std::shared_ptr<Coroutine>& coroutine);
    void resumes(const Coroutine& coroutine);
    void frees(const Coroutine& coroutine);

    /// Null until its first suspension.
    [[nodiscard]] const Loans* loans_of(const Coroutine& coroutine) const;
    /// Whether an object that the coroutine refers to has died.
    [[nodiscard]] bool is_dead(const Coroutine& coroutine, Address target) const;
    /// They lead through dead objects too.
    [[nodiscard]] std::vector<inspect::Link> links_of(const Coroutine& coroutine) const;

private:
    void borrow(const Coroutine& borrower, Loans& loans);
    /// Notes which of the members that it has lent are dead, given that it is at that place.
    void review_lent(const Coroutine& owner, const Site& place);

    CodeMap* code_;
    const CoroutineTable* coroutines_;
    const inspect::Memory* memory_;
    bool sets_traps_;
    /// By the borrower's id.
    std::map<int, Loans> loans_;
    /// Those that are alive, by their owner's id.
    std::map<int, std::vector<std::shared_ptr<LentMember>>> lent_;
};

} // namespace tracecmp::protocol
