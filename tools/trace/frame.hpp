// What one variant did in one frame. A run is a stream of these, from this process or another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "coroutines/engine/game_object.hpp"
#include "coroutines/engine/observer.hpp"
#include "tools/trace/aspect.hpp"
#include "tools/trace/event.hpp"
#include "tools/trace/shared_map.hpp"
#include "tools/trace/tally.hpp"
#include "tools/trace/value.hpp"

namespace tracecmp::trace {

using engine::LogLevel;
using engine::StepResult;

/// The engine's phases, in its order, and then those that only C# has.
enum class Phase : std::uint8_t {
    early_update,
    fixed_update,
    after_fixed_update,
    update,
    after_update,
    late_update,
    end_of_frame,
    background, ///< Before all the others: what other threads did since the last frame.
    tasks,      ///< Before LateUpdate: what was posted to Unity's synchronization context.
};

/// The engine's kinds of wait, in its order, and then those of a coroutine that is in no queue.
enum class WaitKind : std::uint8_t {
    next_frame,
    seconds,
    fixed_update,
    end_of_frame,
    condition,
    coroutine,
    child,
    nothing, ///< Its awaiter joined no queue, so no one will resume it.
    resume,  ///< It is a program's, and a program has no scheduler of ours.
    running, ///< It does not wait at all. See views/event_steps.hpp.
    awaiter, ///< An async method waits for something that is none of the above, such as a Task.
};

/// One MoveNext, or one resume.
struct Step {
    /// Coroutines are numbered from 1 as they start, so variants that agree number them alike.
    int id = 0;
    std::string coroutine;
    Phase phase = Phase::update;
    StepResult result = StepResult::suspended;

    // Where and for what it is suspended, if it is.
    int line = 0;        ///< 0 if unknown.
    int point = 0;       ///< Which suspension point of the source file, from 1; 0 if unknown.
    std::string yielded; ///< In the variant's own words: "null", "seconds(1)".
    WaitKind wait = WaitKind::next_frame;
    float seconds = 0.0f;
    int awaited = 0; ///< The id that it waits for, if any.

    // Its insides after the step. Only a state machine has `state` and `current`.
    std::optional<int> state;
    Value current;
    std::vector<Field> fields;

    /// It is a step of a C# async method, which has no `current`.
    bool is_async = false;
    /// The type of the exception that ended such a method. One that cancels it counts as a stop.
    std::string exception;
    /// It is a step of a C# class that implements IEnumerator by hand. Its `state` is that of its
    /// int field of this name, if it has one, and whatever holds its Current is among the `fields`.
    bool is_hand_written = false;

    /// Its condition is a WaitForSecondsRealtime. Only the run that made the step knows that.
    bool waits_for_real_time = false;

    /// Only where a step stands for one event of a program: its file and its call.
    std::string file;
    std::string call;

    [[nodiscard]] bool has_current() const { return state && !is_async && !is_hand_written; }
    /// The name of the field that holds its `state`.
    [[nodiscard]] std::string state_field() const {
        return is_hand_written ? "state" : "<>1__state";
    }
    /// Such a step stands for the folded events of a library, and is none of a coroutine's.
    [[nodiscard]] bool is_in_library() const { return id == 0 && !call.empty(); }
};

struct ObjectState {
    engine::Transform transform;
    engine::Color color = engine::Color::white;
    std::string text;
    /// What a trace from another engine does not say about it.
    Aspects unrecorded;
    /// The name of the parent that a script gave it, or "(none)" if a script took its parent away.
    /// std::nullopt while it has the parent that it began with.
    std::optional<std::string> parent;
};

/// The effect's own object, by name any others, and the speed of their clock.
struct Scene : ObjectState {
    SharedMap<ObjectState> objects;
    /// The names of those that the effect made, and was not given.
    SharedMap<std::monostate> made;
    float time_scale = 1.0f;

    /// An object that it does not have is taken to be there, untouched.
    [[nodiscard]] ObjectState object_named(const std::string& name) const {
        return objects.contains(name) ? *objects.find(name) : ObjectState{};
    }
    /// The names, in order, of the objects that may not be as they were in `earlier`.
    [[nodiscard]] std::vector<std::string> changed_since(const Scene& earlier) const;
};

struct LogEntry {
    Phase phase = Phase::update;
    std::string text;
    LogLevel level = LogLevel::plain;
    /// The type of the exception whose message this is. Only a user's script records it.
    std::string exception;

    bool operator==(const LogEntry&) const = default;
};

/// One call of operator new, or one object on Mono. On .NET, which reports no more, it is all the
/// bytes of one step or callback.
struct Allocation {
    std::string cause = "unlabelled";
    std::size_t bytes = 0;
    /// Its C# type, or the one that it stands for; "string(5)" is a string of that length.
    std::string csharp_type;
    /// The innermost step that was running, as an index into Frame::steps.
    std::optional<std::size_t> step;
    /// In a program: how many of the frame's events had begun.
    std::optional<std::size_t> after;
    /// Outside a step: the script's method that the engine had called, such as "Update".
    std::string callback;

    /// Above 1 where there were too many to list. The bytes are those of them all.
    std::int64_t count = 1;

    // The rest is known only on Mono.
    /// A managed object's cause is just "managed". This says more: "box", "wait object", "string".
    std::string kind;
    /// What its line made it for, if that is "yield", "format", "append" or "LINQ".
    std::string use;
    std::string path;
    int line = 0;
    std::string method;
    /// The stand-in made it, because Unity's engine would.
    bool is_modelled = false;

    [[nodiscard]] const std::string& kind_or_cause() const { return kind.empty() ? cause : kind; }
    [[nodiscard]] const std::string& type_or_cause() const {
        return csharp_type.empty() ? cause : csharp_type;
    }
    [[nodiscard]] Tally tally() const { return {count, static_cast<std::int64_t>(bytes)}; }
};

struct Frame {
    int number = 0;
    float time = 0.0f;
    /// Whether any coroutine can still resume.
    bool running = false;
    /// In the order in which they began.
    std::vector<Step> steps;
    /// The ids of coroutines that were stopped.
    std::vector<int> stopped;
    Scene scene;
    std::vector<LogEntry> log;
    std::vector<Allocation> allocations;
    std::int64_t frees = 0;
    /// Those of a C# script's own fields that changed.
    std::vector<Field> script;
    /// What changed of the rest of the scripts' state: the insides of those fields, static fields,
    /// other scripts' fields and arguments.
    std::vector<StateChange> state;
    /// As the scene's, for the log, the lifetime and the allocations.
    Aspects unrecorded;
    /// In frame 1: all of the script's fields, as they were before it.
    std::vector<Field> script_at_start;
    /// The first values of what joined that state before or during this frame.
    std::vector<StateChange> state_at_start;
    /// Of a program, and of an effect that runs with --protocol. Both are in order.
    std::vector<Event> events;
    std::vector<Printed> printed;
};

} // namespace tracecmp::trace
