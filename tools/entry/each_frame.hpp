// Effects that never speak to the scheduler, and are simply advanced once a frame. A generator
// of ours does the advancing, so `self` has a clock and a log, and stopping and exceptions work
// as they do for any coroutine.
#pragma once

#include <functional>
#include <generator>
#include <memory>
#include <variant>

#include "coroutines/generator/runner.hpp"
#include "tools/entry/setup.hpp"

namespace tracecmp::entry {

class EachFrame {
public:
    virtual ~EachFrame() = default;

    /// Called in frame 1, before the first tick.
    virtual void begin(generator::Behaviour& self) = 0;
    /// Says whether there is more to do.
    virtual bool tick() = 0;
    /// Destroys what begin() made.
    virtual void end() = 0;
};

std::unique_ptr<process::Run> run_each_frame(std::shared_ptr<EachFrame> effect, const Setup& setup);

/// Every co_yield means "next frame".
std::unique_ptr<process::Run>
run_plain_generator(std::function<std::generator<std::monostate>(generator::Behaviour&)> effect,
                    const Setup& setup);

} // namespace tracecmp::entry
