// Names the mistake when a coroutine uses an object that has died. AddressSanitizer says that a
// dead object is used. The links in the frames then say which coroutine refers to it, and how.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "tools/record/protocol/mistakes/loans.hpp"

namespace tracecmp::protocol {

/// One use of a dead object.
struct Dangling {
    const Coroutine* coroutine = nullptr;
    /// How its frame leads to the object, from the frame outwards. Empty if it does not.
    std::vector<inspect::Link> path;
    /// Empty if nothing is known of it.
    std::optional<DeadObject> object;
    /// The first suspension after which the object was dead. Null if there was none.
    const Site* suspension = nullptr;
    Site use;
};

/// The cause and the cure, in whole sentences. It is in dangling_words.cpp.
std::string explain(const Dangling& dangling);

class DanglingFinder {
public:
    /// How the program was compiled.
    struct Checks {
        bool has_sanitizer = false;
        /// Whether it goes on after a report. Otherwise a trap's false alarm would end it.
        bool recovers = false;
        /// See scope_ends.hpp.
        bool has_scope_ends = false;
    };

    /// Without the sanitizer, it finds nothing.
    DanglingFinder(CodeMap& code, const CoroutineTable& coroutines, Checks checks,
                   const inspect::Memory& memory);

    void suspends(const std::shared_ptr<Coroutine>& coroutine);
    void resumes(const Coroutine& coroutine);
    void frees(const Coroutine& coroutine);
    /// This thread reads or writes these bytes, which may be poisoned.
    void used(inspect::Block bytes);

    /// Whether an object that the coroutine refers to is known to have died.
    [[nodiscard]] bool is_dead(const Coroutine& coroutine, Address target) const;
    [[nodiscard]] std::optional<inspect::Block> live_variable_at(Address address) const;

    const Checks checks;

private:
    void used_trapped(inspect::Block bytes, const Running& running);
    void used_dead(Address address, const Running& running);
    /// These two give the coroutine that is to blame, with its path to the dead block.
    [[nodiscard]] Dangling blame(const std::shared_ptr<Coroutine>& user,
                                 inspect::Block block) const;
    [[nodiscard]] std::optional<Dangling> find_borrower(inspect::Block block,
                                                        const Running& running) const;
    [[nodiscard]] std::vector<inspect::Link> path_to(const Coroutine& coroutine,
                                                     inspect::Block block) const;
    [[nodiscard]] std::optional<DeadObject> object_at(const Coroutine& borrower,
                                                      Address address) const;
    void report(Dangling dangling, Address address);
    void remark(std::string_view what);

    CodeMap* code_;
    const CoroutineTable* coroutines_;
    DeadObjects dead_objects_;
    LoanBook loans_;
    /// The id of the coroutine that was running, and the object. Further such uses are passed over.
    std::set<std::pair<int, Address>> uses_seen_;
    /// A coroutine function, and the member that dangles or else the line of the use.
    std::set<std::tuple<const inspect::FrameType*, const inspect::Type::Member*, int>> reported_;
    /// The ids of the coroutines that have been blamed.
    std::set<int> culprits_;
    /// The block of the latest use, which a loop may use many times more.
    inspect::Block last_dead_;
    std::set<const Site*> remarked_;
};

} // namespace tracecmp::protocol
