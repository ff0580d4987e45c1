#include "tools/record/protocol/watcher.hpp"

#include <cstring>
#include <exception>
#include <ranges>
#include <typeinfo>
#include <utility>

#include <cxxabi.h>
#include <fmt/format.h>

#include "tools/inspect/frame_type.hpp"
#include "tools/inspect/live_frame.hpp"
#include "tools/support/short_names.hpp"

namespace tracecmp::protocol {
namespace {

using trace::CallResult;
using trace::EventKind;

/// For memory that the program itself is about to read.
Address word_at(Address address) {
    Address word = 0;
    // NOLINTNEXTLINE(*-no-int-to-ptr)
    std::memcpy(&word, reinterpret_cast<const void*>(address), sizeof word);
    return word;
}

/// "runtime_error: no more input". Call it inside a catch block.
std::string current_exception_text() {
    const std::type_info* type = abi::__cxa_current_exception_type();
    if (type == nullptr) return {};
    std::string name = short_names(demangled(type->name()));
    try {
        throw;
    } catch (const std::exception& error) {
        return fmt::format("{}: {}", name, error.what());
    } catch (...) {
        return name;
    }
}

} // namespace

Watcher::Watcher(std::string main_file, bool has_hooks)
    : code{std::move(main_file)}, has_hooks_{has_hooks}, memory_{[this](Address address) {
          return heap_.block_at(address).or_else([&] { return coroutines_.frame_around(address); });
      }} {
    this_thread().number = 1;
    send_json({{"layouts", json_of(code.layouts())}});
}

Watcher::Thread& Watcher::this_thread() {
    // Never destroyed, because the destructors of the program's own statics may have events.
    thread_local auto* const thread = new Thread;
    return *thread;
}

Watcher::Call* Watcher::innermost() {
    std::vector<Call>& calls = this_thread().calls;
    return calls.empty() ? nullptr : &calls.back();
}

Watcher::Call* Watcher::coroutine_call_at(Address call_address) const {
    // The address after a call may already be in the next function, so look one byte back.
    Call* call = innermost();
    return call != nullptr && call->coroutine && code.is_in_coroutine(call_address - 1) ? call
                                                                                        : nullptr;
}

void Watcher::push(const Entry& entry, int depth, std::shared_ptr<Coroutine> coroutine,
                   std::optional<EventNumber> event) {
    this_thread().calls.push_back({entry, depth, std::move(coroutine), event});
}

void Watcher::pop(bool threw) {
    const Call call = std::move(*innermost());
    this_thread().calls.pop_back();
    Call* outer = innermost();
    const FunctionKind kind = call.function->kind;

    if (threw) {
        if (call.event) amend_result(*call.event, CallResult::threw);
        if (outer != nullptr && kind == FunctionKind::member) {
            outer->awaiter_maker.reset();
            outer->pending_await_ready.reset();
            outer->suspension.reset();
        }
    } else if (kind == FunctionKind::ramp && !call.coroutine->has_promise) {
        // A ramp that returns without calling the promise has failed to allocate.
        amend_result(*call.event, CallResult::failed);
    }
    if (kind == FunctionKind::allocator) outer->coroutine->is_allocating = false;

    if (!call.suspension) return;
    if (!call.suspension->result_is_sent)
        amend_result(call.suspension->event, CallResult::suspended);
    // Clang's symmetric transfer is a jump, so the next coroutine seems to have this one's caller.
    if (kind == FunctionKind::body && call.event && outer != nullptr) {
        outer->suspension = call.suspension;
        outer->suspension->result_is_sent = true;
    }
}

void Watcher::entered(const Entry& entry) {
    // Clang calls no hook when an exception leaves a function. The stack pointer tells of that.
    while (innermost() != nullptr && innermost()->stack != 0 && innermost()->stack <= entry.stack)
        pop(true);

    const FunctionKind kind = entry.function->kind;
    if (kind == FunctionKind::ramp) {
        enter_ramp(entry);
    } else if (kind == FunctionKind::body) {
        enter_body(entry);
    } else if (kind == FunctionKind::handle_member) {
        check_handle(entry);
    } else if (Call* outer = coroutine_call_at(entry.call_address)) {
        enter_from_coroutine(entry, *outer);
    }
}

void Watcher::enter_from_coroutine(const Entry& entry, Call& outer) {
    const FunctionKind kind = entry.function->kind;
    Coroutine& coroutine = *outer.coroutine;
    if (kind == FunctionKind::member) {
        enter_member(entry, outer);
    } else if (kind == FunctionKind::handle_maker) {
        // To call await_suspend, the compiler makes a handle from this coroutine's frame. The first
        // such call tells the frame's address.
        if (!coroutine.is_located && entry.argument != 0)
            coroutines_.set_frame_address(outer.coroutine, entry.argument);
    } else if (kind == FunctionKind::allocator && coroutine.is_allocating) {
        amend(*outer.event, {{"of", entry.function->owner}});
        push(entry, outer.depth);
    } else if (kind == FunctionKind::deallocator && coroutine.may_be_at(entry.argument)) {
        note_free(outer, entry.call_address, entry.function->owner);
    }
}

void Watcher::left(const KnownFunction& function, Address return_address) {
    const std::vector<Call>& calls = this_thread().calls;
    const auto is_it = [&](const Call& call) {
        return call.function == &function && call.return_address == return_address;
    };
    // Most functions were never pushed, so the search is kept short. Any calls above the one that
    // ends were left by an exception, with no hook.
    constexpr int calls_searched = 8;
    if (std::ranges::none_of(calls | std::views::reverse | std::views::take(calls_searched), is_it))
        return;
    while (!is_it(calls.back())) pop(true);
    pop(std::uncaught_exceptions() > calls.back().exceptions);
}

void Watcher::enter_ramp(const Entry& entry) {
    const KnownFunction& ramp = *entry.function;
    const auto coroutine = std::make_shared<Coroutine>(++coroutines_called_, ramp.name,
                                                       inspect::frame_type_of(ramp.code.start));
    coroutine->place = code.first_line_of(ramp);

    const Call* outer = innermost();
    trace::Event event =
        event_of(*coroutine, EventKind::allocate, outer != nullptr ? outer->depth : 0);
    if (coroutine->type != nullptr) event.bytes = coroutine->type->size;
    add_caller(event, entry.return_address);
    // GCC gives a call in the operand of a co_await the line of the caller's closing brace.
    if (code.is_in_coroutine(entry.return_address - 1)) event.by_line = 0;
    push(entry, event.depth + 1, coroutine, send(event));
}

void Watcher::enter_body(const Entry& entry) {
    Call* outer = innermost();
    const int depth = outer != nullptr ? outer->depth : 0;
    const std::optional<Suspension> transferring =
        outer != nullptr ? outer->suspension : std::nullopt;

    if (!transferring && coroutine_call_at(entry.call_address) != nullptr) {
        // GCC's ramp or destroyer calls the actor, which goes on with the same event.
        const std::shared_ptr<Coroutine> coroutine = outer->coroutine;
        if (outer->function->kind == FunctionKind::ramp) {
            coroutines_.set_frame_address(coroutine, entry.argument);
            // So a local that has not been given a value yet reads as unset, and not as junk.
            if (coroutine->type != nullptr) coroutine->type->clear_body(entry.argument);
        }
        push(entry, depth, coroutine);
        return;
    }

    const std::shared_ptr<Coroutine> coroutine = coroutines_.with_frame(entry.argument);
    if (!coroutine) {
        push(entry, depth);
        return;
    }
    // A frame's second word is the address of its destroy function.
    const bool destroys = word_at(entry.argument + sizeof(Address)) == entry.function->code.start;
    trace::Event event =
        event_of(*coroutine, destroys ? EventKind::destroy : EventKind::resume, depth);
    if (transferring) {
        amend(transferring->event,
              {{"result", trace::word_for(CallResult::transferred)}, {"transfer", coroutine->id}});
        outer->suspension->result_is_sent = true;
        event.transfer = transferring->id;
        event.depth = transferring->depth;
    } else {
        add_caller(event, entry.return_address);
    }
    coroutine->is_destroyed = destroys;
    push(entry, event.depth + 1, coroutine, send(event));
}

void Watcher::enter_member(const Entry& entry, Call& outer) {
    Coroutine& coroutine = *outer.coroutine;
    const EventKind member = entry.function->member;
    const bool suspends = member == EventKind::await_suspend;
    if (const auto pending_await_ready = std::exchange(outer.pending_await_ready, std::nullopt))
        amend_result(*pending_await_ready,
                     suspends ? CallResult::returned_false : CallResult::returned_true);
    if (const auto suspension = std::exchange(outer.suspension, std::nullopt))
        amend_result(suspension->event, CallResult::declined);

    coroutine.is_allocating = false;
    coroutine.has_promise = true;
    coroutine.has_ended |=
        member == EventKind::final_suspend || member == EventKind::unhandled_exception;
    if (suspends || member == EventKind::await_resume) {
        coroutine.is_running = !suspends; // It is still at the line of its await_ready.
    } else {
        coroutine.place = static_cast<const SourceLine&>(code.caller_at(entry.call_address));
    }

    trace::Event event = event_of(coroutine, member, outer.depth);
    if (member == EventKind::other) event.other_call = entry.function->name;
    event.owner = entry.function->owner;
    if (member == EventKind::unhandled_exception) event.exception = current_exception_text();
    // Once await_suspend has begun, another thread may resume the coroutine or free its frame.
    if (const auto frame =
            suspends ? inspect::LiveFrame::at(memory_, coroutine.frame) : std::nullopt)
        event.fields = frame->own_fields();

    const EventNumber number = send(event);
    if (member == EventKind::initial_suspend || member == EventKind::await_transform ||
        member == EventKind::yield_value)
        outer.awaiter_maker = {number, event.line};
    if (member == EventKind::await_ready) {
        outer.pending_await_ready = number;
        // If the awaiter has a destructor, GCC gives its maker the line of the closing brace.
        const auto maker = std::exchange(outer.awaiter_maker, std::nullopt);
        if (maker && maker->line != event.line) amend(maker->number, {{"line", event.line}});
    }
    if (suspends) outer.suspension = {number, coroutine.id, outer.depth - 1};
    push(entry, outer.depth + 1, {}, number);
}

void Watcher::check_handle(const Entry& entry) {
    const Call* outer = innermost();
    const int depth = outer != nullptr ? outer->depth : 0;
    const std::string& member = entry.function->name;
    const auto coroutine =
        entry.argument != 0 ? coroutines_.with_frame(word_at(entry.argument)) : nullptr;
    // A pool may have given a freed frame to a new coroutine, whose address is not known yet.
    const auto is_unlocated = [](const Call& call) {
        return call.coroutine && !call.coroutine->is_located;
    };
    if (coroutine && coroutine->forbids(member) &&
        !(coroutine->is_freed && std::ranges::any_of(this_thread().calls, is_unlocated)))
        send_json({{"mistake",
                    json_of(coroutine->misuse(member, code.caller_at(entry.return_address)))}});
    if (member == "resume" || member == "destroy") push(entry, depth);
}

void Watcher::allocated(inspect::Block block) {
    coroutines_.forget(block.start);
    // The innermost call is the ramp, or the promise's operator new that the ramp has called.
    for (const Call& call : this_thread().calls | std::views::reverse | std::views::take(2)) {
        if (!call.coroutine || !call.coroutine->fits_new_block(block)) continue;
        Coroutine& coroutine = *call.coroutine;
        coroutine.is_allocating = false;
        coroutine.frame = block.start;
        coroutine.type->clear_body(block.start);
        if (block.size != coroutine.type->size) amend(*call.event, {{"bytes", block.size}});
        heap_.add(block, Heap::Use::frame);
        return;
    }
    heap_.add(block, has_hooks_ ? Heap::Use::other : Heap::Use::unknown);
}

void Watcher::freeing(Address block, Address return_address) {
    Call* outer = coroutine_call_at(return_address);
    heap_.remove(block);
    if (outer != nullptr && outer->coroutine->may_be_at(block))
        note_free(*outer, return_address, {});
}

void Watcher::note_free(Call& outer, Address call_address, const std::string& owner) {
    Coroutine& coroutine = *outer.coroutine;
    coroutine.is_freed = true;
    coroutine.place = static_cast<const SourceLine&>(code.caller_at(call_address));
    trace::Event event = event_of(coroutine, EventKind::free, outer.depth);
    event.owner = owner;
    send(event);
}

trace::Event Watcher::event_of(const Coroutine& coroutine, EventKind kind, int depth) {
    Thread& thread = this_thread();
    if (thread.number == 0) thread.number = ++threads_seen_;
    return {.kind = kind,
            .id = coroutine.id,
            .coroutine = coroutine.name,
            .line = coroutine.place.line,
            .file = coroutine.place.file,
            .depth = depth,
            .thread = thread.number};
}

void Watcher::add_caller(trace::Event& event, Address return_address) {
    const Caller& caller = code.caller_at(return_address);
    event.by = caller.function;
    event.by_line = caller.line;
    event.by_file = caller.file;
}

EventNumber Watcher::send(const trace::Event& event) {
    heap_.report();
    return send_event(event);
}

} // namespace tracecmp::protocol
