// TimeWarp as one would like to write it. Nothing in it lets a frame pass.
#include "tools/entry/entry.hpp"

using namespace tracecmp::generator;

void time_warp(Behaviour& self) {
    self.transform.position += Vector3::left;
    for (int i = 0; i < 4; ++i) self.transform.position += {0.2f, 0.0f, 0.0f};
    for (int i = 0; i < 4; ++i) self.transform.rotate(0.0f, 90.0f * i, 0.0f);
}

// tracecmp calls tick() once a frame, for as long as it says true.
struct Once {
    Behaviour& self;

    bool tick() {
        time_warp(self);
        return false;
    }
};

Once play(Behaviour& self) { return {self}; }

TRACECMP_EFFECT(play)
