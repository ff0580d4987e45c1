// A recorded run of an effect, for each of the three ways to write one.
#pragma once

#include <functional>
#include <generator>
#include <memory>
#include <string>

#include "coroutines/awaitable/runner.hpp"
#include "coroutines/generator/runner.hpp"
#include "lowered/runtime/mono_behaviour.hpp"
#include "tools/process/run.hpp"

namespace tracecmp::record {

// An effect with its arguments bound.
using LoweredEffect = std::function<lowered::Ref<lowered::IEnumerator>(lowered::MonoBehaviour&)>;
using GeneratorEffect = std::function<std::generator<generator::Wait>(generator::Behaviour&)>;
using AwaitableEffect = std::function<awaitable::Task(awaitable::Behaviour&)>;

/// `script` names the C# class that the machine mirrors; `source` gives its steps their lines.
std::unique_ptr<process::Run> run_lowered(LoweredEffect effect, const trace::Scenario& scenario,
                                          const trace::Source& source, std::string script);

std::unique_ptr<process::Run> run_generator(GeneratorEffect effect,
                                            const trace::Scenario& scenario);

std::unique_ptr<process::Run>
run_awaitable(AwaitableEffect effect, const trace::Scenario& scenario,
              awaitable::Frames frames = awaitable::Frames::from_heap);

} // namespace tracecmp::record
