// The keys of the trace's structs, in the order in which they are written. json_shapes.hpp says how
// to read these lists.
#pragma once

#include "tools/trace/json_shapes.hpp"

namespace tracecmp::trace {

void keys_of(Is<Reference> auto& it, auto key) {
    key("type", it.type);
    key("same_as", it.same_as, !it.same_as.empty());
    key("lambda", it.lambda, !it.lambda.empty());
}

void keys_of(Is<Remark> auto& it, auto key) { key("remark", it.text); }

void keys_of(Is<StateChange> auto& it, auto key) {
    key("path", it.path);
    key("value", it.value, it.value.has_value());
}

void keys_of(Is<Step> auto& it, auto key) {
    key("id", it.id);
    key("coroutine", it.coroutine);
    key("phase", it.phase);
    key("result", it.result);
    key("state", it.state);
    key("yielded", it.yielded);
    key("wait", it.wait, it.result == StepResult::suspended);
    key("seconds", it.seconds, it.wait == WaitKind::seconds);
    key("awaited", it.awaited, it.awaited != 0);
    key("point", it.point, it.point != 0);
    key("line", it.line, it.line != 0);
    key("async", it.is_async, it.is_async);
    key("exception", it.exception, !it.exception.empty());
    key("hand_written", it.is_hand_written, it.is_hand_written);
    key("current", it.current, it.has_current());
    key("fields", it.fields);
}

/// These follow "call", which stands for both `kind` and `other_call`.
void keys_of(Is<Event> auto& it, auto key) {
    key("id", it.id);
    key("coroutine", it.coroutine);
    key("line", it.line);
    key("file", it.file, !it.file.empty());
    key("library", it.is_library, it.is_library);
    key("async", it.is_async, it.is_async);
    key("depth", it.depth);
    key("thread", it.thread);
    key("of", it.owner, !it.owner.empty());
    key("by", it.by, !it.by.empty());
    key("by_line", it.by_line, it.by_line != 0);
    key("by_file", it.by_file, !it.by_file.empty());
    key("via", it.via, !it.via.empty());
    key("context", it.context, !it.context.empty());
    key("posted", it.is_posted, it.is_posted);
    key("result", it.result, it.result != CallResult::none);
    key("transfer", it.transfer, it.transfer != 0);
    key("to", it.target, !it.target.empty());
    key("awaited", it.awaited, it.awaited != 0);
    key("bytes", it.bytes, it.bytes != 0 || it.moves_struct);
    key("moves", it.moves_struct, it.moves_struct);
    key("allocated", it.allocated, it.allocated.has_value());
    key("exception", it.exception, !it.exception.empty());
    key("state", it.state, it.state.has_value());
    key("current", it.current, it.has_current());
    key("fields", it.fields, !it.fields.empty());
    key("outside", it.outside, !it.outside.empty());
}

void keys_of(Is<Printed> auto& it, auto key) {
    key("after", it.after);
    key("text", it.text);
    key("stderr", it.is_error, it.is_error);
}

void keys_of(Is<LogEntry> auto& it, auto key) {
    key("phase", it.phase);
    key("text", it.text);
    key("level", it.level, it.level != LogLevel::plain);
    key("exception", it.exception, !it.exception.empty());
}

void keys_of(Is<Allocation> auto& it, auto key) {
    key("cause", it.cause);
    key("bytes", it.bytes);
    key("type", it.csharp_type, !it.csharp_type.empty());
    key("step", it.step, it.step.has_value());
    key("after", it.after, it.after.has_value());
    key("callback", it.callback, !it.callback.empty());
    key("count", it.count, it.count != 1, whole<std::uint32_t>);
    key("kind", it.kind, !it.kind.empty());
    key("for", it.use, !it.use.empty());
    key("path", it.path, it.line != 0);
    key("line", it.line, it.line != 0);
    key("method", it.method, it.line != 0);
    key("modelled", it.is_modelled, it.is_modelled);
}

/// What is unrecorded is left out, so that a trace from another engine, saved again, claims no more
/// than it did.
void keys_of(Is<Frame> auto& it, auto key) {
    key("frame", it.number);
    key("time", it.time);
    key("time_scale", it.scene.time_scale, !it.scene.unrecorded.has(Aspect::time_scale));
    key("running", it.running, !it.unrecorded.has(Aspect::lifetime));
    key("steps", it.steps);
    key("events", it.events, !it.events.empty());
    key("printed", it.printed, !it.printed.empty());
    key("stopped", it.stopped, !it.stopped.empty());
    key("scene", it.scene);
    key("script_at_start", it.script_at_start, !it.script_at_start.empty());
    key("script", it.script, !it.script.empty());
    key("state_at_start", it.state_at_start, !it.state_at_start.empty());
    key("state", it.state, !it.state.empty());
    key("log", it.log, !it.unrecorded.has(Aspect::log));
    key("allocations", it.allocations, !it.unrecorded.has(Aspect::allocations));
    key("frees", it.frees, !it.unrecorded.has(Aspect::allocations));
}

void keys_of(Is<Layout::Member> auto& it, auto key) {
    key("name", it.name);
    key("type", it.type);
    key("offset", it.offset);
    key("size", it.size);
    key("role", it.role);
}

void keys_of(Is<Layout> auto& it, auto key) {
    key("coroutine", it.coroutine);
    key("size", it.size);
    key("members", it.members);
}

void keys_of(Is<Tally> auto& it, auto key) {
    key("count", it.count);
    key("bytes", it.bytes);
}

void keys_of(Is<HeapTotals> auto& it, auto key) {
    key("frames", it.frames);
    key("others", it.others);
    key("frees", it.frees);
}

void keys_of(Is<LeftOut> auto& it, auto key) {
    key("text", it.text);
    key("aspect", it.aspect);
}

void keys_of(Is<Mistake> auto& it, auto key) {
    key("kind", it.kind, it.kind.has_value());
    key("line", it.line);
    key("text", it.text);
    key("file", it.file, !it.file.empty());
}

void keys_of(Is<RuleMet> auto& it, auto key) {
    key("rule", it.rule);
    key("frame", it.frame);
}

void keys_of(Is<Elision> auto& it, auto key) {
    key("coroutine", it.coroutine);
    key("caller", it.caller);
    key("bytes", it.bytes);
}

void keys_of(Is<Unreached> auto& it, auto key) {
    key("path", it.path);
    key("line", it.line);
    key("column", it.column, /*is_written=*/false);
    key("statement", it.is_statement, it.is_statement);
}

void keys_of(Is<AllocatingCalls> auto& it, auto key) {
    key("member", it.member);
    key("count", it.count, true, whole<std::uint32_t>);
    key("path", it.path, it.line != 0);
    key("line", it.line, it.line != 0);
    key("method", it.method, it.line != 0);
}

} // namespace tracecmp::trace
