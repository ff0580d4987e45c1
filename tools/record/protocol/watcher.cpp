#include "tools/record/protocol/watcher.hpp"

#include <ranges>
#include <utility>

#include "tools/record/protocol/mistakes/misuse.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::word_at;
using trace::EventKind;

/// Whether `outer` is GCC's ramp or destroyer, and is calling its own actor with this frame.
bool calls_own_actor(const Call& outer, Address frame) {
    const Coroutine& coroutine = *outer.coroutine;
    return !outer.await_suspend && coroutine.type != nullptr && !coroutine.type->is_clangs &&
           (!coroutine.is_located || coroutine.frame == frame);
}

} // namespace

Watcher::Watcher(const trace::Json& request)
    : code{request},
      dangling{code,
               coroutines,
               {request.at("sanitizer"), request.at("recovers"), request.at("scope_ends")},
               memory},
      has_hooks_{request.at("hooks")}, unfolds_libraries_{request.at("unfolds")} {
    stack().thread = 1;
    send_json({{"layouts", json_of(code.layouts(unfolds_libraries_))}});
}

std::optional<inspect::Block> Watcher::live_block_at(Address address) const {
    if (const auto block = heap_.block_at(address)) return block;
    if (const auto coroutine = coroutines.around(address)) return coroutine->block();
    return dangling.live_variable_at(address);
}

Call* Watcher::coroutine_call_at(Address call_address) const {
    Call* call = stack().innermost();
    if (call == nullptr || !call->coroutine) return nullptr;
    // The address after a call may already be in the next function, so look one byte back.
    if (call->function->code.holds(call_address - 1, 1)) return call;
    if (!call->await_ready && !call->await_suspend) return nullptr;
    const inspect::Function* function = code.function_around(call_address - 1);
    return function != nullptr && is_suspend_wrapper(*function) ? call : nullptr;
}

void Watcher::entered(const Entry& entry) {
    stack().unwound_to(entry.stack);

    switch (entry.function->kind) {
    case FunctionKind::ramp: enter_ramp(entry); break;
    case FunctionKind::body: enter_body(entry); break;
    case FunctionKind::converter: enter_converter(entry); break;
    case FunctionKind::handle_member: check_handle(entry); break;
    default:
        if (Call* outer = coroutine_call_at(entry.call_address))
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
        if (!coroutine.is_located && outer.await_ready && entry.argument != 0)
            coroutines.set_frame_address(outer.coroutine, entry.argument);
    } else if (kind == FunctionKind::handle_reader) {
        // If await_suspend has returned a handle, the compiler asks that for its frame.
        if (outer.await_suspend && entry.argument != 0)
            note_transfer(outer, word_at(entry.argument));
    } else if (kind == FunctionKind::allocator && coroutine.is_allocating) {
        amend(*outer.event, {{"of", entry.function->owner}});
        stack().push(entry, outer.depth);
    } else if (kind == FunctionKind::deallocator && coroutine.may_be_at(entry.argument)) {
        note_free(outer, entry.call_address, entry.function->owner);
    }
}

void Watcher::enter_ramp(const Entry& entry) {
    const Address ramp = entry.function->code.start;
    const auto coroutine = std::make_shared<Coroutine>(
        ++coroutines_called_, entry.function->name, inspect::frame_type_of(ramp),
        code.heading_of(ramp), code.body_of(ramp), stack().innermost_coroutine());

    trace::Event event = event_of(*coroutine, EventKind::allocate, stack().depth());
    if (coroutine->type != nullptr) event.bytes = coroutine->type->size;
    caller_of(entry).name_as_caller_of(event);
    stack().push(entry, event.depth + 1, coroutine, send(event));
}

void Watcher::enter_body(const Entry& entry) {
    const Address frame = entry.argument;
    std::optional<Transfer> transfer = std::exchange(stack().transfer, std::nullopt);
    if (transfer && transfer->frame != frame) transfer.reset();

    if (const Call* outer = transfer ? nullptr : coroutine_call_at(entry.call_address);
        outer != nullptr && calls_own_actor(*outer, frame)) {
        // The actor goes on with the same event.
        const std::shared_ptr<Coroutine> coroutine = outer->coroutine;
        if (!coroutine->is_located) {
            coroutines.set_frame_address(coroutine, frame);
            // So a local that has not been given a value yet reads as unset, and not as junk.
            coroutine->type->clear_body(frame);
        }
        stack().push(entry, stack().depth(), coroutine);
        return;
    }

    const std::shared_ptr<Coroutine> coroutine = coroutines.with_frame(frame);
    if (!coroutine) {
        stack().push(entry, stack().depth());
        return;
    }
    // A frame's second word is the address of its destroy function.
    const bool destroys = word_at(frame + sizeof(Address)) == entry.function->code.start;
    trace::Event event = event_of(*coroutine, destroys ? EventKind::destroy : EventKind::resume,
                                  transfer ? transfer->depth : stack().depth());
    if (transfer) {
        event.transfer = transfer->from;
    } else {
        const Site& caller = destroys ? caller_of(entry).for_destructor() : caller_of(entry);
        caller.name_as_caller_of(event);
        if (destroys && !coroutine->is_freed) coroutine->end = caller;
    }
    coroutine->is_destroyed = destroys;
    stack().push(entry, event.depth + 1, coroutine, send(event));
}

/// Unoptimised code makes no tail call for a transfer, so the coroutine that has transferred is
/// still on the stack. It is not the one that calls.
const Site& Watcher::caller_of(const Entry& entry) {
    const Site& caller = code.caller_at(entry.return_address);
    if (!caller.is_in_coroutine) return caller;
    const auto call = std::ranges::find_last_if(
        stack().calls, [](const Call& it) { return it.coroutine != nullptr; });
    return !call.empty() && call.front().successor ? *call.front().successor : caller;
}

void Watcher::check_handle(const Entry& entry) {
    const std::string& member = entry.function->name;
    const auto coroutine =
        entry.argument != 0 ? coroutines.with_frame(word_at(entry.argument)) : nullptr;
    // A pool may have given a freed frame to a new coroutine, whose address is not known yet.
    const auto is_unlocated = [](const Call& call) {
        return call.coroutine && !call.coroutine->is_located;
    };
    if (coroutine && forbids(*coroutine, member) &&
        !(coroutine->is_freed && std::ranges::any_of(stack().calls, is_unlocated)))
        report_misuse(*coroutine, member, code.caller_at(entry.return_address));
    if (member == "resume" || member == "destroy") stack().push(entry, stack().depth());
}

void Watcher::allocated(inspect::Block block) {
    coroutines.forget(block.start);
    // The innermost call is the ramp, or the promise's operator new that the ramp has called.
    for (const Call& call : stack().calls | std::views::reverse | std::views::take(2)) {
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
    coroutine.place = &code.site_of(call_address);
    if (!coroutine.is_destroyed) coroutine.end = *coroutine.place;
    dangling.frees(coroutine);
    trace::Event event = event_of(coroutine, EventKind::free, outer.depth);
    event.owner = owner;
    send(event);
}

trace::Event Watcher::event_of(const Coroutine& coroutine, EventKind kind, int depth) {
    if (stack().thread == 0) stack().thread = ++threads_seen_;
    const Site& place = *coroutine.place;
    if (!place.file_name().empty() && files_sent_.insert(place.file).second)
        send_json({{"source", place.file->name}, {"path", place.file->path}});
    return {.kind = kind,
            .id = coroutine.id,
            .coroutine = coroutine.name,
            .line = place.line(),
            .file = place.file_name(),
            .is_library = coroutine.is_library(),
            .depth = depth,
            .thread = stack().thread};
}

EventNumber Watcher::send(const trace::Event& event) {
    heap_.report();
    return send_event(event);
}

} // namespace tracecmp::protocol
