#include "tools/prove/mirror/mirror_check.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <ranges>
#include <set>

#include <fmt/ranges.h>

#include "tools/prove/mirror/newer_compiler.hpp"
#include "tools/prove/mirror/probe.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"
#include "tools/trace/json_keys.hpp"

namespace tracecmp::prove {
void keys_of(Action& it, auto key) {
    key("call", it.call);
    key("returned", it.returned);
    key("threw", it.threw);
    key("scene", it.scene);
    key("log", it.log);
    keys_of(it.machine, key);
}

void keys_of(Probe& it, auto key) {
    key("type", it.type);
    key("moves", it.moves);
    key("actions", it.actions);
}

namespace {

using trace::Frame;
using trace::Json;
using trace::Step;
using trace::Value;

/// What Roslyn's class did.
struct Reference {
    std::vector<trace::Frame> frames;
    /// Managed bytes per instance, for those of the types asked about that exist.
    std::map<std::string, std::size_t> sizes;
    std::vector<Probe> probes;
};

Reference ask_roslyn(const catalog::Effect& effect, const trace::Scenario& scenario,
                     csharp::Runtime runtime, const std::set<std::string>& types_to_measure) {
    Json request = subjects::effect_request("trace", effect, scenario, runtime);
    request["measure"] = types_to_measure;
    request["probe"] = true;

    Reference reference;
    trace::Scene scene;
    for (const Json& reply : csharp::ask_host(runtime, request)) {
        if (reply.contains("frame")) {
            reference.frames.push_back(trace::frame_from_json(reply, scene));
            scene = reference.frames.back().scene;
        }
        if (!reply.contains("probes")) continue;
        trace::load(reply["probes"], reference.probes);
        const Json sizes = reply.value("sizes", Json::object());
        for (const auto& [type, size] : sizes.items()) {
            if (size.is_number()) reference.sizes[type] = size.get<std::size_t>();
        }
    }
    return reference;
}

std::string field_names(const Step& step) {
    return fmt::format("[{}]",
                       fmt::join(step.fields | std::views::transform(&trace::Field::name), ", "));
}

/// In order. One that has no type in C# goes by its cause.
std::string types_made(const Frame& frame, std::optional<std::size_t> step) {
    std::vector<std::string> types;
    for (const trace::Allocation& allocation : frame.allocations) {
        if (allocation.step != step) continue;
        types.insert(types.end(), static_cast<std::size_t>(allocation.count),
                     allocation.type_or_cause());
    }
    return fmt::format("[{}]", fmt::join(types, ", "));
}

class Judge {
public:
    Judge(const Reference& roslyn, csharp::Runtime runtime) : roslyn_{&roslyn}, runtime_{runtime} {}

    MirrorReport report;

    void frames(const std::vector<Frame>& ours) {
        for (const auto& [our_frame, their_frame] : std::views::zip(ours, roslyn_->frames)) {
            frame(our_frame, their_frame);
        }
        where_ = "the run";
        expect("the number of frames", ours.size(), roslyn_->frames.size());
    }

    void probes(const Probe& ours, const Probe& theirs) {
        std::string after;
        for (const auto& [our, their] : std::views::zip(ours.actions, theirs.actions)) {
            ++report.calls;
            where_ = fmt::format("{}, {} after {} x MoveNext{}", theirs.type, their.call,
                                 theirs.moves, after);
            after = their.call == "Dispose" ? " and Dispose" : "";
            expect("the exception", our.threw, their.threw);
            expect("returning true", our.returned.value_or(false), their.returned.value_or(false));
            expect("the log", our.log, their.log);
            machine(our.machine, their.machine);
            observable(differences(their.scene, our.scene));
        }
    }

    /// The library's classes are not laid out as C#'s, so what is inside a field is compared only
    /// where both list it.
    void ported_step(Step ours, Step theirs, int frame) {
        const auto keep_shared = [](Step& step, const Step& other) {
            std::erase_if(step.fields, [&](const trace::Field& field) {
                return field.name.contains('.') &&
                       !std::ranges::contains(other.fields, field.name, &trace::Field::name);
            });
        };
        keep_shared(ours, theirs);
        keep_shared(theirs, ours);
        ++report.steps;
        where_ = fmt::format("frame {}, {}", frame, theirs.coroutine);
        machine(std::move(ours), std::move(theirs));
    }

private:
    void fault(std::string_view what, const auto& ours, const auto& theirs) {
        report.faults.push_back(
            fmt::format("{}: {} is {} in lowered, and {} in C#", where_, what, ours, theirs));
    }

    void expect(std::string_view what, const auto& ours, const auto& theirs) {
        if (ours != theirs) fault(what, ours, theirs);
    }

    void expect_value(std::string_view what, const Value& ours, const Value& theirs) {
        if (!same_value(ours, theirs)) fault(what, to_text(ours), to_text(theirs));
    }

    void observable(const std::vector<trace::Difference>& found) {
        for (const trace::Difference& one : found)
            expect_value(one.field, one.actual, one.expected);
    }

    void machine(Step ours, Step theirs) {
        if (runtime_ == csharp::Runtime::dotnet) {
            NewerCompiler::hide_second_walk(ours);
            NewerCompiler::hide_second_walk(theirs);
        }
        expect("the state", ours.state.value_or(0), theirs.state.value_or(0));
        expect_value("current", ours.current, theirs.current);
        expect("the list of fields", field_names(ours), field_names(theirs));
        if (field_names(ours) != field_names(theirs)) return;
        for (const auto& [our, their] : std::views::zip(ours.fields, theirs.fields)) {
            expect_value(our.name, our.value, their.value);
        }
    }

    void allocations(const Frame& ours, const Frame& theirs, std::optional<std::size_t> step) {
        if (runtime_ == csharp::Runtime::unity) {
            expect("the list of new objects", types_made(ours, step), types_made(theirs, step));
        } else {
            bytes(ours, theirs, step);
        }
    }

    /// Our allocations, each at the size of its type on .NET, must add up to .NET's own count.
    void bytes(const Frame& ours, const Frame& theirs, std::optional<std::size_t> step) {
        std::size_t our_bytes = 0;
        for (const trace::Allocation& allocation : ours.allocations) {
            if (allocation.step != step) continue;
            if (const auto size = roslyn_->sizes.find(allocation.csharp_type);
                size != roslyn_->sizes.end()) {
                our_bytes += size->second;
            } else {
                report.faults.push_back(
                    fmt::format("{}: lowered allocates '{}' ({}), which is no type in C#", where_,
                                allocation.csharp_type, allocation.cause));
            }
        }
        std::size_t their_bytes = 0;
        for (const trace::Allocation& allocation : theirs.allocations) {
            if (allocation.step == step) their_bytes += allocation.bytes;
        }
        expect("the number of managed bytes", our_bytes, their_bytes);
    }

    void frame(const Frame& ours, const Frame& theirs) {
        for (std::size_t i = 0; i < std::min(ours.steps.size(), theirs.steps.size()); ++i) {
            ++report.steps;
            where_ = fmt::format("frame {}, {}", theirs.number, theirs.steps[i].coroutine);
            expect("the coroutine", ours.steps[i].coroutine, theirs.steps[i].coroutine);
            machine(ours.steps[i], theirs.steps[i]);
            if (theirs.steps[i].result == trace::StepResult::threw) {
                ++report.exempt_steps;
            } else {
                allocations(ours, theirs, i);
            }
        }
        where_ = fmt::format("frame {}", theirs.number);
        expect("the number of steps", ours.steps.size(), theirs.steps.size());
        allocations(ours, theirs, std::nullopt);
        observable(differences(theirs, ours));
    }

    const Reference* roslyn_;
    csharp::Runtime runtime_;
    std::string where_;
};

std::set<std::string> types_in(const std::vector<Frame>& frames) {
    std::set<std::string> types;
    for (const Frame& frame : frames) {
        for (const trace::Allocation& allocation : frame.allocations)
            types.insert(allocation.csharp_type);
    }
    return types;
}

} // namespace

MirrorReport check_mirror(const catalog::Effect& effect, const trace::Scenario& scenario,
                          csharp::Runtime runtime) {
    const bool is_newer = runtime == csharp::Runtime::dotnet;
    NewerCompiler newer;
    std::vector<Frame> ours =
        subjects::compare({subjects::variant_subject(effect, "lowered")}, scenario)
            .traces.front()
            .frames;
    if (is_newer) newer.edit_allocations(ours);
    const Reference roslyn =
        ask_roslyn(effect, scenario, runtime, is_newer ? types_in(ours) : std::set<std::string>{});

    Judge judge{roslyn, runtime};
    judge.frames(ours);

    std::vector<record::LoweredEffect> machines = effect.lowered_children;
    machines.push_back(effect.lowered.bind(arguments_for(effect.parameters, scenario)));
    for (const Probe& theirs : roslyn.probes) {
        const auto make = std::ranges::find(machines, theirs.type, machine_type);
        if (make != machines.end()) {
            Probe our_probe = probe(*make, effect.name, scenario, theirs);
            if (is_newer) newer.edit_dispose(our_probe);
            judge.probes(our_probe, theirs);
        } else if (theirs.moves == 0) {
            judge.report.faults.push_back(
                fmt::format("no lowered machine is named {}", theirs.type));
        }
    }
    if (roslyn.probes.empty())
        judge.report.faults.emplace_back("the C# class has no iterator to probe");
    judge.report.declared = newer.differences();
    return judge.report;
}

MirrorReport check_ported_machines(const std::vector<Frame>& ours,
                                   const std::vector<Frame>& roslyns) {
    const Reference none;
    Judge judge{none, csharp::Runtime::unity};
    for (const auto& [our_frame, their_frame] : std::views::zip(ours, roslyns)) {
        if (our_frame.steps.size() != their_frame.steps.size()) {
            judge.report.faults.push_back(
                fmt::format("frame {} has {} steps in lowered, and {} in C#", their_frame.number,
                            our_frame.steps.size(), their_frame.steps.size()));
        }
        for (const auto& [our, their] : std::views::zip(our_frame.steps, their_frame.steps)) {
            if (!judge.report.faults.empty()) return judge.report;
            judge.ported_step(our, their, their_frame.number);
        }
    }
    return judge.report;
}

} // namespace tracecmp::prove
