// Turns the calls of a running program into events.
//
// A compiler makes three functions of a coroutine. The ramp is what callers call: it allocates the
// frame and starts the body. The other two resume and destroy the frame. GCC's ramp and destroyer
// both call the resume function, which it names the actor. Clang copies the body into all three.
// A call of await_ready or yield_value is an event only if one of those functions made it, and the
// source does not spell it out.
//
// The hooks see no return values. What await_ready and await_suspend returned is told by what the
// compiler's code does next.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "tools/record/protocol/call_stack.hpp"
#include "tools/record/protocol/coroutine_table.hpp"
#include "tools/record/protocol/heap.hpp"
#include "tools/record/protocol/mistakes/dangling.hpp"
#include "tools/record/protocol/mistakes/locks.hpp"

namespace tracecmp::protocol {

/// Each member must be called under a WatcherLock.
class Watcher {
public:
    /// `request` is what cpp_launch() of tools/subjects wrote. A program without hooks calls only
    /// allocated() and freeing().
    explicit Watcher(const trace::Json& request);

    void entered(const Entry& entry);
    /// From the global operator new and delete.
    void allocated(inspect::Block block);
    void freeing(Address block, Address return_address);
    void program_ended() { heap_.report_last(); }

    CodeMap code;
    CoroutineTable coroutines;
    /// What may be read: live heap blocks, frames and variables, and the program's own image.
    inspect::Memory memory{[this](Address address) { return live_block_at(address); }};
    DanglingFinder dangling;
    Locks locks{code};

private:
    static CallStack& stack() { return CallStack::of_this_thread(); }
    /// The innermost call, if it is a coroutine's own and has made the call that ends there.
    [[nodiscard]] Call* coroutine_call_at(Address call_address) const;

    void enter_ramp(const Entry& entry);
    void enter_body(const Entry& entry);
    void enter_converter(const Entry& entry);
    void enter_from_coroutine(const Entry& entry, Call& outer);
    void enter_member(const Entry& entry, Call& outer);
    void follow_suspension(trace::EventKind member, Call& outer);
    void add_frame_values(trace::Event& event, const Coroutine& coroutine, Address awaiter);
    void add_throw(trace::Event& event, const Call& body);
    void note_transfer(Call& outer, Address frame) const;
    const Site& caller_of(const Entry& entry);
    void check_handle(const Entry& entry);
    void note_free(Call& outer, Address call_address, const std::string& owner);

    [[nodiscard]] std::optional<inspect::Block> live_block_at(Address address) const;
    trace::Event event_of(const Coroutine& coroutine, trace::EventKind kind, int depth);
    EventNumber send(const trace::Event& event);

    bool has_hooks_;
    bool unfolds_libraries_;
    int coroutines_called_ = 0;
    int threads_seen_ = 1;
    std::set<const SourceFile*> files_sent_;
    Heap heap_;
};

/// Null if a call must pass unwatched: before the program's start, after its end, and under a
/// WatcherLock.
Watcher* active_watcher();

/// Has global_new.cpp look for the program's own operator new and delete. Call it once, under a
/// WatcherLock.
void find_replaced_allocator(const CodeMap& code);

} // namespace tracecmp::protocol
