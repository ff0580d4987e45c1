// What the child was asked to run, and the arguments that follow from it.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "coroutines/awaitable/runner.hpp"
#include "tools/entry/guards.hpp"
#include "tools/entry/values.hpp"
#include "tools/process/run.hpp"

/// Says that the file tells warnings and errors from plain lines. In a file without it, a plain
/// line may stand for any of the three.
#define TRACECMP_LOG_LEVELS                                                                        \
    static const bool tracecmp_log_levels = ::tracecmp::entry::EntryPoint::has_log_levels = true;

namespace tracecmp::entry {

class Setup {
public:
    struct Request {
        trace::Scenario scenario;
        trace::Source source;
        /// As C# would name the coroutine.
        std::string name;
        awaitable::Frames frames = awaitable::Frames::from_heap;
        std::vector<Setting> arguments;
        /// For the RunawayGuard.
        double runaway_seconds = 0.0;
        /// For a ported script: what the C# host has handed over, as JSON. Empty if it runs alone.
        std::string handover;
    };
    explicit Setup(Request request);

    [[nodiscard]] const trace::Scenario& scenario() const { return request_.scenario; }
    [[nodiscard]] const trace::Source& source() const { return request_.source; }
    [[nodiscard]] const std::string& name() const { return request_.name; }
    /// Where --set has placed the effect's own object.
    [[nodiscard]] const engine::Transform& start() const { return start_; }
    [[nodiscard]] const std::string& handover() const { return request_.handover; }
    [[nodiscard]] awaitable::Frames frames() const { return request_.frames; }

    /// A GameObject& gets an object of its own, named like the parameter. Throws Trouble for a
    /// value that is not of the parameter's type.
    template <class Parameter> auto argument(std::size_t index) {
        using Type = std::remove_cvref_t<Parameter>;
        if constexpr (std::same_as<Type, engine::GameObject>) {
            return std::ref(object_for(request_.arguments[index]));
        } else {
            refuse_parts_of(request_.arguments[index]);
            return value_of<Type>(request_.arguments[index]);
        }
    }

    /// Call just before the effect's function. It places `self`, and puts the guard on `world`.
    void begin(engine::GameObject& self, engine::World& world);

    /// For a script, whose scene is set up in another way.
    void guard(engine::World& world) { guard_.watch(world); }
    /// Adds the other objects to the frame's scene.
    void complete(trace::Frame& frame) const;

private:
    void refuse_parts_of(const Setting& parameter) const;
    engine::GameObject& object_for(const Setting& parameter);
    [[nodiscard]] engine::GameObject placed(const std::string& name) const;

    Request request_;
    engine::Transform start_;
    std::map<std::string, engine::GameObject> objects_;
    RunawayGuard guard_;
};

/// The file's TRACECMP_EFFECT, without its types.
class EntryPoint {
public:
    struct Description {
        const char* function = "";
        /// As written: "duration = 0.5, magnitude".
        const char* parameters = "";
        int line = 0;
        trace::Style style = trace::Style::other;
        std::size_t arity = 0;
    };
    using Start = std::function<std::unique_ptr<process::Run>(Setup&)>;

    EntryPoint(Description described, Start starter);
    EntryPoint(const EntryPoint&) = delete;
    EntryPoint& operator=(const EntryPoint&) = delete;

    /// In the order of the file.
    static std::vector<const EntryPoint*>& all();
    /// Whether the file has TRACECMP_LOG_LEVELS.
    static inline bool has_log_levels = false;

    Description description;
    Start start;
};

} // namespace tracecmp::entry
