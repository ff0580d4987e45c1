// The copies of an effect that one row runs, on the same runners that the traces use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coroutines/engine/game_object.hpp"
#include "tools/catalog/effect.hpp"
#include "tools/csharp/runtime.hpp"

namespace tracecmp::bench {

/// What every row of one benchmark does: `count` copies of the effect, each on its own object, all
/// started in frame 1 and run to their end or to the frame limit.
struct Workload {
    static constexpr std::size_t most_copies = 10'000'000;

    const catalog::Effect* effect = nullptr;
    trace::Scenario scenario;
    std::size_t count = 100'000;
    /// Other coroutines that sleep through it all, in the rows that have them.
    std::size_t sleepers = 0;
    /// For draw-parallel. 0 leaves it to oneTBB.
    int threads = 0;
    /// Where the C# original runs, if it has a row.
    std::optional<csharp::Runtime> csharp;
};

/// Making one makes its objects, and nothing of its effects.
class Cast {
public:
    virtual ~Cast() = default;

    /// Frame 1 also starts the effects. This is the only call that is timed.
    virtual void run_frame(int frame) = 0;
    /// For a row that yields draws: shows this frame's on the objects, as a renderer would.
    virtual void present() {}
    /// Ends the effects and restores the objects. Queues and pools stay as big as they have grown.
    virtual void rewind() = 0;
    /// Of all its objects, in order.
    [[nodiscard]] virtual std::uint64_t checksum() const = 0;
};

/// Takes in the object's transform, colour and text. The C# host computes the same.
std::uint64_t add_to_checksum(std::uint64_t checksum, const engine::GameObject& object);

/// One way to run a workload in this process, which makes a row of the table.
struct Contender {
    std::string name;
    std::function<std::unique_ptr<Cast>(const Workload&)> make_cast;
    /// If it has the workload's sleepers beside it: the name of the same row without them.
    std::optional<std::string> without_sleepers;
};

/// Those that the effect has, in the order of the table.
std::vector<Contender> contenders_for(const Workload& workload);

struct Life {
    int frames = 0;
    std::int64_t steps = 0;
};

/// How long the workload lives, counted in a run that is not timed.
Life count_life(const Workload& workload);

} // namespace tracecmp::bench
