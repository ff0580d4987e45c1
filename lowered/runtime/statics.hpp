// Unity's static classes. A machine reaches them without `this`, and that matters to its shape:
// Roslyn gives it a <>4__this field only if the method uses `this`.
#pragma once

#include <string_view>
#include <utility>

#include "coroutines/unity/current_world.hpp"

namespace tracecmp::lowered {

/// While it lives, the static classes on this thread mean `world`.
class InWorld {
public:
    explicit InWorld(engine::World& world)
        : outer_{std::exchange(unity::world_of_this_thread, &world)} {}
    ~InWorld() { unity::world_of_this_thread = outer_; }
    InWorld(const InWorld&) = delete;
    InWorld& operator=(const InWorld&) = delete;

    static engine::World& current() { return *unity::world_of_this_thread; }

private:
    engine::World* outer_;
};

struct Time {
    static float time() { return InWorld::current().time.now(); }
    static float deltaTime() { return InWorld::current().time.delta(); }
    static float& timeScale() { return InWorld::current().time.scale; }
};

struct Random {
    static float Range(float min, float max) { return InWorld::current().random.range(min, max); }
    static int Range(int min, int max) { return InWorld::current().random.range(min, max); }
};

struct Debug {
    static void Log(std::string_view text) { InWorld::current().log(text); }
    static void LogWarning(std::string_view text) {
        InWorld::current().log(text, engine::LogLevel::warning);
    }
    static void LogError(std::string_view text) {
        InWorld::current().log(text, engine::LogLevel::error);
    }
};

} // namespace tracecmp::lowered
