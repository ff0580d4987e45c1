// The part of the watcher that follows the calls of a promise and its awaiters.
#include <coroutine>
#include <utility>

#include "tools/record/protocol/holds.hpp"
#include "tools/record/protocol/throws.hpp"
#include "tools/record/protocol/watcher.hpp"
#include "tools/support/short_names.hpp"

namespace tracecmp::protocol {

using inspect::word_at;
using trace::CallResult;
using trace::EventKind;

/// The call need not be the ramp's own: a constructor such as std::optional's may make it.
void Watcher::enter_converter(const Entry& entry) {
    Call* ramp = stack().innermost();
    const KnownFunction& converter = *entry.function;
    if (ramp == nullptr || ramp->return_object != converter.from ||
        ramp->return_object == ramp->function->result)
        return;
    ramp->return_object = {};
    settle(ramp->await_suspend, CallResult::suspended);
    trace::Event event = event_of(*ramp->coroutine, EventKind::conversion, ramp->depth);
    event.line = ramp->coroutine->heading.line();
    event.owner = plain_name(converter.from);
    event.target = plain_name(ramp->function->result);
    stack().push(entry, event.depth + 1, {}, send(event));
}

void Watcher::enter_member(const Entry& entry, Call& outer) {
    Coroutine& coroutine = *outer.coroutine;
    const EventKind member = entry.function->member;
    const Site& site = code.site_of(entry.call_address);
    const std::string_view name = member == EventKind::operator_co_await
                                      ? "co_await"
                                      : std::string_view{entry.function->name};
    if (site.file != nullptr && site.file->text &&
        site.file->text->spells_call(site.position, name))
        return;

    coroutine.is_allocating = false;
    coroutine.has_promise = true;
    coroutine.has_ended |=
        member == EventKind::final_suspend || member == EventKind::unhandled_exception;
    if (member == EventKind::await_suspend || member == EventKind::await_resume) {
        follow_suspension(member, outer); // It is still at the place of its await_ready.
    } else {
        coroutine.place = member == EventKind::other ? &site.for_destructor() : &site;
    }
    if (member == EventKind::get_return_object) outer.return_object = entry.function->result;

    trace::Event event = event_of(coroutine, member, outer.depth);
    event.owner = entry.function->owner;
    if (member == EventKind::other) event.other_call = entry.function->name;
    if (member == EventKind::unhandled_exception) add_throw(event, outer);
    // Once await_suspend has begun, another thread may resume the coroutine or free its frame.
    if (member == EventKind::await_suspend) add_frame_values(event, coroutine, entry.argument);

    const EventNumber number = send(event);
    if (member == EventKind::await_ready) outer.await_ready = number;
    if (member == EventKind::await_suspend) outer.await_suspend = number;
    stack().push(entry, outer.depth + 1, {}, number);
}

/// For an await_suspend or an await_resume, each of which tells what the call before it returned.
void Watcher::follow_suspension(EventKind member, Call& outer) {
    Coroutine& coroutine = *outer.coroutine;
    const bool suspends = member == EventKind::await_suspend;
    const bool has_declined = outer.await_suspend.has_value();
    settle(outer.await_ready, suspends ? CallResult::returned_false : CallResult::returned_true);
    settle(outer.await_suspend, CallResult::declined);

    const bool was_suspended = std::exchange(coroutine.is_suspended, suspends);
    coroutine.is_running = !suspends;
    if (suspends) {
        dangling.suspends(outer.coroutine);
        locks.suspends(outer.coroutine);
        coroutine.has_suspended = true;
    } else if (was_suspended) {
        dangling.resumes(coroutine);
        if (has_declined) locks.goes_on(coroutine);
    }
    if (!coroutine.has_begun) coroutine.initial_suspension = coroutine.place;
    coroutine.has_begun |= !suspends;
}

void Watcher::add_frame_values(trace::Event& event, const Coroutine& coroutine, Address awaiter) {
    const auto frame = inspect::LiveFrame::at(memory, coroutine.frame);
    if (!frame) return;
    const HoldsReader reader{
        &memory,
        [&](std::string_view file) { return !unfolds_libraries_ && !code.files.at(file).is_own; },
        [&](Address target) { return dangling.is_dead(coroutine, target); }};
    if (unfolds_libraries_ || !coroutine.is_library()) reader.read(coroutine, *frame, event);

    // A handle in the awaiter of a final suspension is that of the coroutine to go back to.
    const auto* member = frame->type().member_at(awaiter - coroutine.frame);
    if (member == nullptr || coroutine.has_ended) return;
    const auto held = frame->frame_held_by(frame->object_of(*member));
    const auto awaited = held ? coroutines.with_frame(held->address()) : nullptr;
    if (awaited && awaited.get() != &coroutine && awaited != coroutine.caller.lock())
        event.awaited = awaited->id;
}

/// The event is placed at the statement of the body that the exception came from.
void Watcher::add_throw(trace::Event& event, const Call& body) {
    event.exception = current_exception_text();
    const std::vector<Address>& calls = calls_that_threw();
    const auto own_call = std::ranges::find_if(
        calls, [&](Address address) { return body.function->code.holds(address - 1, 1); });
    if (own_call == calls.end()) return;
    event.line = code.site_of(*own_call).line();
    code.caller_among({calls.begin(), own_call}).name_as_caller_of(event);
}

void Watcher::note_transfer(Call& outer, Address frame) const {
    const EventNumber event = *std::exchange(outer.await_suspend, std::nullopt);
    trace::Json changes{{"result", trace::word_for(CallResult::transferred)}};
    const std::shared_ptr<Coroutine> next = coroutines.with_frame(frame);
    if (next && !next->is_freed) {
        changes["transfer"] = next->id;
        stack().transfer = {outer.coroutine->id, frame, outer.depth - 1};
    } else if (frame == inspect::address_of(std::noop_coroutine().address())) {
        changes["result"] = trace::word_for(CallResult::suspended);
    } else if (frame != 0) {
        // A handle calls whatever the first word of its frame points to.
        const inspect::Function* function = code.function_around(word_at(frame));
        outer.successor = Site{};
        if (function != nullptr && !function->is_of_coroutine) {
            outer.successor->function = title_of(*function);
            changes["to"] = outer.successor->function;
        }
        --outer.depth; // A transfer goes no deeper.
    }
    amend(event, std::move(changes));
}

} // namespace tracecmp::protocol
