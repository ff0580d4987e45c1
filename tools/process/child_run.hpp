// A run in another process. The child writes a JSON line per frame to descriptor 3, so what it
// prints cannot corrupt the trace, and a crash loses nothing that came before it.
// docs/internals/host.md has the protocol.
#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "tools/process/child_process.hpp"
#include "tools/process/run.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::process {

/// Why a child died, and what it had printed apart from any report of that.
struct Fault {
    std::string cause;
    std::string printed;
};

/// What can be told from outside.
std::string cause_of(Exit exit);

/// Adds the first lines of what a child printed to a run's notices. Equal lines in a row
/// become one, with a count.
void add_printed(std::string_view printed, std::vector<trace::Notice>& notices);

class ChildRun : public Run {
public:
    /// `kind` has the facts that are known before the run. The child's errors are said to be about
    /// `file`, if one is given.
    ChildRun(const Launch& launch, trace::RunKind kind, std::string file = {})
        : child_{launch}, file_{std::move(file)}, ending_{std::move(kind)} {}

    /// Throws Trouble if the child reports an error in the user's input.
    std::optional<trace::Frame> next_frame() override;
    /// What the child printed is among the notices.
    trace::Ending finish() override;

    /// The reply that gave the outcome, which may say more. Null if there was none.
    trace::Json last_reply;
    /// The reply with a "fault", which a dying child may make. Null if there was none.
    trace::Json fault_reply;

protected:
    /// For a kind of child whose death can be told better than `plain` does.
    virtual Fault explain(const Fault& plain) { return plain; }
    /// Adds it to the notices, in the order in which they come.
    virtual void take_notice(const trace::Json& reply);
    [[nodiscard]] Exit exit() const { return child_.exit(); }

private:
    Limits limits_ = effect_limits();
    ChildProcess child_;
    std::string file_;
    trace::Scene scene_;
    trace::Ending ending_;
    bool greeted_ = false;
};

} // namespace tracecmp::process
