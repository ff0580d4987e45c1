// begin() runs the body to its first co_yield, so it is an effect's first step and not a mere look.
// add() now only stores the effect, and tick() takes one step: begin() or ++, never both.
#include <list>
#include <optional>

#include "tools/entry/entry.hpp"

using tracecmp::engine::GameObject;
using tracecmp::engine::Vector3;

// It yields no value: every co_yield means "next frame".
using Effect = std::generator<std::monostate>;

class Runner {
public:
    void add(Effect effect) { running_.push_back({std::move(effect), std::nullopt}); }

    // Called once a frame, after any add(). Says whether there is more to do.
    bool tick() {
        for (Running& each : running_) {
            if (each.position) {
                ++*each.position;
            } else {
                each.position = each.effect.begin();
            }
        }
        running_.remove_if([](Running& each) { return *each.position == std::default_sentinel; });
        return !running_.empty();
    }

private:
    struct Running {
        Effect effect; // Owns the coroutine's frame.
        std::optional<std::ranges::iterator_t<Effect>> position;
    };
    std::list<Running> running_;
};

Effect time_warp(GameObject& self) {
    self.transform.position += Vector3::left;
    co_yield {};

    for (int i = 0; i < 4; ++i) {
        self.transform.position += {0.2f, 0.0f, 0.0f};
        co_yield {};
    }

    for (int i = 0; i < 4; ++i) {
        self.transform.rotate(0.0f, 90.0f * i, 0.0f);
        co_yield {};
    }
}

Runner play(GameObject& self) {
    Runner runner;
    runner.add(time_warp(self));
    return runner;
}

TRACECMP_EFFECT(play)
