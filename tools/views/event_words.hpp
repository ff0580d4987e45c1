// An event in words, for the story, the stepper and the report. Nothing here is printable() yet.
#pragma once

#include <map>
#include <set>
#include <string>

#include "tools/trace/trace.hpp"

namespace tracecmp::views {

class EventWords {
public:
    /// `trace` must outlive it.
    explicit EventWords(const trace::Trace& trace);

    /// "fibonacci #1"
    [[nodiscard]] std::string who(int id) const;
    /// "await_ready of Task: false", "resume by main at line 8". It begins with the call's name.
    [[nodiscard]] std::string what(const trace::Event& event) const;

private:
    [[nodiscard]] std::string outcome(const trace::Event& event) const;

    std::map<int, std::string> names_;
    /// Calls of await_suspend whose class has inherited its await_ready, and so is not yet named.
    std::set<const trace::Event*> of_derived_awaiter_;
    bool has_several_threads_ = false;
};

/// "12", or "task.hpp:12" for a line in a header. Empty if the line is not known.
std::string line_text(int line, const std::string& file);

/// "holds n=6 a=0 b=1": the frame or the object after the event. Empty if the event has no fields.
std::string held_values(const trace::Event& event);

} // namespace tracecmp::views
