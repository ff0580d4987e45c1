// Turns the calls of a running program into events.
//
// A compiler makes three functions of a coroutine. The ramp is what callers call: it allocates the
// frame and starts the body. The other two resume and destroy the frame. GCC's ramp and destroyer
// both call the resume function, which it names the actor. Clang copies the body into all three.
// A call of await_ready or yield_value is an event only if one of those functions made it.
//
// The hooks see no return values. What await_ready and await_suspend returned is told by what the
// compiler's code does next.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/record/protocol/code_map.hpp"
#include "tools/record/protocol/coroutine_table.hpp"
#include "tools/record/protocol/event_sender.hpp"
#include "tools/record/protocol/heap.hpp"

namespace tracecmp::protocol {

/// A function that has just begun.
struct Entry {
    const KnownFunction* function = nullptr;
    Address return_address = 0;
    /// Just after the call, in the compiler's code. It differs from `return_address` only if the
    /// function was inlined.
    Address call_address = 0;
    /// The stack pointer and the first argument. Both are 0 if it was inlined.
    Address stack = 0;
    Address argument = 0;
};

/// Each member must be called during a Turn.
class Watcher {
public:
    /// Without `has_hooks` the program calls only allocated() and freeing().
    Watcher(std::string main_file, bool has_hooks);

    CodeMap code;

    void entered(const Entry& entry);
    static void left(const KnownFunction& function, Address return_address);
    /// From the global operator new and delete.
    void allocated(inspect::Block block);
    void freeing(Address block, Address return_address);
    void program_ended() { heap_.report_last(); }

private:
    /// A coroutine that has called await_suspend.
    struct Suspension {
        EventNumber event = 0;
        int id = 0;
        /// The depth of the event that had given it control.
        int depth = 0;
        bool result_is_sent = false;
    };

    struct SentEvent {
        EventNumber number = 0;
        int line = 0;
    };

    /// A watched function that is under way.
    struct Call : Entry {
        /// Of the events within it.
        int depth = 0;
        /// Set if the function is a coroutine's own.
        std::shared_ptr<Coroutine> coroutine;
        /// The event that it began with, if any.
        std::optional<EventNumber> event;
        int exceptions = std::uncaught_exceptions();

        /// The initial_suspend, await_transform or yield_value that has made its next awaiter.
        std::optional<SentEvent> awaiter_maker;
        /// The await_ready that it called last, until its result is known.
        std::optional<EventNumber> pending_await_ready;
        /// The await_suspend that it called last. If another coroutine is then resumed directly
        /// from this function, that is a symmetric transfer.
        std::optional<Suspension> suspension;
    };

    struct Thread {
        int number = 0;
        /// Innermost last.
        std::vector<Call> calls;
    };

    static Thread& this_thread();
    static Call* innermost();
    /// The innermost call, if it is a coroutine's own and has made the call that ends there.
    [[nodiscard]] Call* coroutine_call_at(Address call_address) const;
    static void push(const Entry& entry, int depth, std::shared_ptr<Coroutine> coroutine = {},
                     std::optional<EventNumber> event = {});
    static void pop(bool threw);

    void enter_ramp(const Entry& entry);
    void enter_body(const Entry& entry);
    void enter_from_coroutine(const Entry& entry, Call& outer);
    void enter_member(const Entry& entry, Call& outer);
    void check_handle(const Entry& entry);
    void note_free(Call& outer, Address call_address, const std::string& owner);

    trace::Event event_of(const Coroutine& coroutine, trace::EventKind kind, int depth);
    void add_caller(trace::Event& event, Address return_address);
    EventNumber send(const trace::Event& event);

    bool has_hooks_;
    int coroutines_called_ = 0;
    int threads_seen_ = 1;
    CoroutineTable coroutines_;
    Heap heap_;
    inspect::Memory memory_;
};

/// Null if a call must pass unwatched: before the program's start, after its end, and during a
/// Turn.
Watcher* active_watcher();

/// Has global_new.cpp look for the program's own operator new and delete. Call it once, during a
/// Turn.
void find_replaced_allocator(const CodeMap& code);

} // namespace tracecmp::protocol
