// Reads what a watched child writes, and sorts it into frames. The child's replies and its own
// output come down one pipe, in the order in which they happened. docs/internals/architecture.md
// lists the replies.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "tools/source/reach.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::subjects {

class EventLog {
public:
    /// How many events and printed lines a run may have. A million events take 0.8 GB.
    static constexpr std::int64_t most_records = 2'000'000;

    /// An effect's child says where each frame ends. In a program, a new frame begins when code
    /// outside the coroutines calls or resumes one.
    enum class Framing : std::uint8_t { told, by_resume };

    EventLog(Framing framing, const trace::Scenario& scenario)
        : framing_{framing}, frame_limit_{scenario.frame_limit},
          outlasts_story_{scenario.finishes_programs} {}

    /// Takes a line with its line break, or the unfinished last one. Throws Trouble if the child
    /// reports an error in the user's input.
    void read(std::string_view line);
    /// Call once, after the last line. `is_cut_off` says that the child has not come to its end.
    void finish(bool is_cut_off);

    /// Whether the frame limit has ended the story. Of what follows, only the printed lines are
    /// kept.
    [[nodiscard]] bool is_past_story() const { return is_past_story_; }
    /// Whether the run must be ended now.
    [[nodiscard]] bool is_at_limit() const {
        return is_full() || (is_past_story_ && !outlasts_story_);
    }
    [[nodiscard]] bool is_full() const { return records_ >= record_limit; }

    /// May be lowered before the first line is read.
    std::int64_t record_limit = most_records;
    /// Never empty. The frames have no steps yet.
    std::vector<trace::Frame> frames{1};
    /// As much of these two as the replies have told.
    trace::Ending ending;
    trace::ProgramRun program;
    /// The reply with a "fault", which a dying child may make.
    trace::Json fault_reply;
    /// Where a C# program was ended because it waits for a key. Empty if it was not.
    std::string waits_for_key_at;
    /// Of a thread that is waiting for a mutex that it holds itself, or for a task that needs it.
    struct Deadlock {
        /// Empty if there is none.
        std::string cause;
        bool is_alone = false;
        /// What to name if the wait never ends. A C++ program names its own.
        std::optional<trace::Mistake> mistake;
    } deadlock;
    /// The length of a Task.Delay or a Thread.Sleep that the last line has announced, or else 0.
    double seconds_of_sleep = 0.0;
    bool has_replied = false;
    source::SuspensionsInEvents suspensions;

private:
    void read_reply(const trace::Json& reply);
    void add_event(const trace::Json& reply);
    void amend_event(const trace::Json& reply);
    void add_printed(std::string_view text, bool is_error);
    void add_allocations(const trace::HeapTotals& totals);
    void note_deadlock(const trace::Json& reply);
    void add_source(const trace::Json& reply);
    void close_line();
    void close_frame();

    Framing framing_;
    int frame_limit_;
    bool outlasts_story_;
    bool is_past_story_ = false;
    bool body_has_run_ = false;
    std::int64_t records_ = 0;
    /// For amendments: each event's frame, and its place in that.
    std::vector<std::pair<std::size_t, std::size_t>> places_;
    /// The line of the standard output that is not yet complete.
    std::string open_line_;
    trace::HeapTotals heap_;
};

} // namespace tracecmp::subjects
