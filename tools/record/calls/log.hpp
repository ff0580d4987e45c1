// What the call recorder is told, and what it writes down. tracecmp puts a Log in a file, the
// program maps that file into its memory, and so what it adds is there even after a crash.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tracecmp::calls {

/// Names the folder of a run. It has the file "log", and gets "out" and "err".
inline constexpr const char* folder_variable = "TRACECMP_CALLS";

struct Function {
    enum class Kind : std::uint8_t {
        plain,
        constructor, ///< Its object gets a number, by which its destructor's call is then known.
        destructor,
        allocation, ///< An operator new.
        // These are no calls to compare. They are how a handle enters a coroutine.
        resume,
        destroy,
    };

    std::uintptr_t address = 0;
    /// The index of its name. A constructor and its destructor have the same `owner`.
    std::uint32_t name = 0;
    std::uint32_t owner = 0;
    Kind kind = Kind::plain;
    /// The program counts these, however many there are.
    std::uint64_t calls = 0;
};

struct Record {
    enum class Kind : std::uint8_t {
        call,       ///< `subject` is the name. For a destructor, `value` is its object's number.
        allocation, ///< A call too, whose `value` is the bytes that it asks for.
        begun,      ///< A lowered coroutine was called. `value` is the size of its frame.
        suspended,  ///< Like the next, it is written only once for each state.
        destroyed,  ///< By the program itself.
        trial,      ///< A trial begins, at the resumption that `value` counts.
        trial_end,  ///< `value` is its wait status.
    };

    Kind kind = Kind::call;
    bool is_of_trial = false;
    /// A name for a call, and otherwise a coroutine.
    std::uint32_t subject = 0;
    std::int32_t state = 0;
    std::uint64_t value = 0;
};

/// In a trial the program is forked just as a coroutine is about to be resumed. The copy destroys
/// the coroutine instead, and ends. What it prints goes to the file "trial-N".
enum class Trials : std::uint8_t {
    none,
    each_new_state, ///< For a lowered program, which knows its states.
    as_listed,      ///< For the original: at the resumptions that the lowered program has chosen.
};

struct Log {
    static constexpr std::size_t most_functions = 1U << 16U;
    static constexpr std::size_t most_trials = 1000;
    static constexpr std::size_t most_records = 200'000;
    /// A program that makes this many is taken to be endless, and is ended.
    static constexpr std::uint64_t most_calls = 20'000'000;
    /// So is one that prints this much, as the endless generator of many a book does.
    static constexpr std::size_t most_output_bytes = 2U << 20U;

    // tracecmp fills in these. The functions are sorted by address.
    Trials trials = Trials::none;
    std::size_t function_count = 0;
    std::size_t trial_count = 0;
    std::array<std::uint64_t, most_trials> listed_trials{};
    std::array<Function, most_functions> functions;

    // The program fills in the rest.
    bool has_threads = false;
    /// These two count and sum up every call, even when there is no more room for records.
    std::uint64_t call_count = 0;
    std::uint64_t call_hash = 0;
    std::size_t record_count = 0;
    /// Only the first `most_records` calls have one. The rest of the room is for the other kinds.
    std::array<Record, 2 * most_records> records;
};

} // namespace tracecmp::calls
