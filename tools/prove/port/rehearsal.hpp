// A port starts from the scene that the C# host has set up for its script, and is called when the
// script was. So the script runs first, to its end, and the comparison then replays its frames.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "tools/port/aims.hpp"
#include "tools/subjects/subject.hpp"

namespace tracecmp::prove {

/// It may be used from several threads.
class Rehearsal : public std::enable_shared_from_this<Rehearsal> {
public:
    /// `script` was made with ScriptOptions::hands_over.
    explicit Rehearsal(subjects::Subject script) : script_{std::move(script)} {}

    /// The script runs once for each scenario.
    std::shared_ptr<const trace::Trace> trace_of(const trace::Scenario& scenario);
    /// As JSON. Throws Trouble if the script did not run to its end.
    std::string handover_for(const trace::Scenario& scenario);
    /// The same as a function, for CppOptions.
    std::function<std::string(const trace::Scenario&)> handover() {
        return std::bind_front(&Rehearsal::handover_for, shared_from_this());
    }
    /// The script, replayed.
    subjects::Subject subject();

    // Known once the script has been translated:
    /// What might make it run other code.
    std::vector<port::Aim> aims;
    /// The lines that are no part of the port: a file's name, and a line.
    std::set<std::pair<std::string, int>> lines_not_ported;

private:
    subjects::Subject script_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const trace::Trace>> traces_;
};

} // namespace tracecmp::prove
