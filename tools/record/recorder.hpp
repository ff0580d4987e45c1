#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "coroutines/engine/world.hpp"
#include "tools/record/allocation_meter.hpp"
#include "tools/record/inspector.hpp"
#include "tools/trace/frame.hpp"

namespace tracecmp::record {

/// Completes a step from its routine's address(): a machine's state and fields, for instance.
using BodyReader = std::function<void(trace::Step& step, const void* body)>;

/// Listens to one engine, and writes what it hears into a Frame. Its own memory is labelled as
/// the engine's, so it does not show in what it records.
class Recorder final : public engine::Observer {
public:
    /// `world`, `meter` and `inspector` must outlive it. The last two arguments may be empty.
    Recorder(const engine::World& world, AllocationMeter& meter, BodyReader read_body,
             Inspector* inspector = nullptr);

    /// The steps, stops and log lines since the last call.
    trace::Frame take_frame();

    /// The effect's first coroutine, and how it ended if it has.
    [[nodiscard]] engine::CoroutineId first() const { return first_; }
    [[nodiscard]] std::optional<engine::StepResult> fate_of_first() const { return fate_of_first_; }
    /// Makes the nth to start count as the first.
    void choose_first(int number) { number_of_first_ = number; }

    void step_began(engine::CoroutineId id) override;
    void suspending(const engine::Suspension& suspension) override;
    void step_ended(engine::StepResult result, const void* body) override;
    void left_waiting(engine::CoroutineId id) override;
    void coroutine_ended(engine::CoroutineId id, engine::StepResult fate) override;
    void logged(std::string_view text, engine::LogLevel level) override;

private:
    struct Known {
        int id = 0;
        std::string name;
        bool has_stepped = false;
    };
    Known& known(engine::CoroutineId id);

    const engine::World* world_;
    AllocationMeter* meter_;
    BodyReader read_body_;
    Inspector* inspector_;

    trace::Frame frame_;
    struct OpenStep {
        std::size_t index;
        engine::Slot slot;
    };
    std::vector<OpenStep> open_steps_;
    /// The coroutines that are alive.
    std::map<engine::Slot, Known> known_;
    int started_ = 0;
    int number_of_first_ = 1;
    engine::CoroutineId first_;
    std::optional<engine::StepResult> fate_of_first_;
};

} // namespace tracecmp::record
