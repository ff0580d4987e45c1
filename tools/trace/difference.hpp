// What "equivalent" means: in this frame, a game could observe no difference. That is the scene,
// the log, whether the effect still runs, and all that its scripts hold. The insides of a coroutine
// and its allocations are not looked at, and nor is what either side has left unrecorded.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/trace/frame.hpp"
#include "tools/trace/state.hpp"

namespace tracecmp::trace {

/// How the user has loosened that, or tightened it.
struct Criteria {
    Aspects ignored;
    /// How far apart two numbers may be. Without it they must have the same bits.
    std::optional<float> tolerance;
    /// Whether it is an error to leave out anything that the user did not ask to have left out.
    bool strict = false;
    /// Whether the user chose the frame limit, and so asked to leave out the frames after it.
    bool chose_frame_limit = false;
    /// Whether a statement that never ran is missed as a suspension point is. So it is for a port.
    bool needs_every_statement = false;

    /// To ignore the log or the objects is to ignore what is said about them too.
    [[nodiscard]] bool ignores(Aspect aspect) const;
};

struct Difference {
    /// What must be ignored to accept it.
    Aspect aspect = Aspect::log;
    /// As in the JSON: "scene.position", "log[0]", "running", "script.health".
    std::string field;
    Value expected;
    Value actual;
};

/// In the order scene, log, lifetime. Empty if the frames are equivalent.
std::vector<Difference> differences(const Frame& expected, const Frame& actual,
                                    const Criteria& criteria = {});

std::vector<Difference> differences(const Scene& expected, const Scene& actual,
                                    const Criteria& criteria = {});

/// Follows a run, and holds what a game could observe of it now. A frame alone does not tell that:
/// it has only the fields that changed, and an effect that has finished has no more frames.
class Observation {
public:
    /// Moves on a frame. `frame` is null after the run's last. An effect that has finished then
    /// keeps its last scene and logs nothing; of one that was cut off, nothing more is known.
    void advance(const Frame* frame);

    /// As for two frames, and then the state that both have. Empty if either is not known.
    /// Of the other objects, it looks only at those that this frame changed in either run.
    friend std::vector<Difference> differences(const Observation& expected,
                                               const Observation& actual, const Criteria& criteria);

private:
    std::optional<Frame> now_;
    std::vector<std::string> changed_;
    std::map<std::string, Value> fields_;
    State state_;
};

/// Which of the main aspects are compared when these are left out. The others are details: of the
/// log, as its phases are, or of the scene, or of a script alone.
std::vector<Aspect> compared_without(Aspects left_out);

} // namespace tracecmp::trace
