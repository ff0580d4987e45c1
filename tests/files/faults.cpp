// An effect that moves in frames 1 and 2, and in frame 3 goes wrong in the way that `fault` names.
#include <cassert>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <vector>

#include <unistd.h>

#include "tools/entry/entry.hpp"

using namespace tracecmp::awaitable;

int* volatile nowhere = nullptr;
volatile bool always = true;

int descend(int depth) {
    volatile char room[64] = {};
    return always ? descend(depth + 1) + room[0] : 0;
}

Task nest(Behaviour& self) { co_await self.start(nest(self)); }

Task idle(Behaviour&) { co_return; }

/// Starts a process of its own, says who they both are, and never yields.
void hang_with_a_child() {
    const pid_t child = fork();
    if (child != 0) std::ofstream{"pids"} << getpid() << ' ' << child << '\n';
    while (always) pause();
}

Task misbehave(Behaviour& self, std::string fault) {
    for (int i = 0; i < 2; ++i) {
        self.transform.position.x += 1.0f;
        co_await next_frame();
    }
    if (fault == "null") *nowhere = 1;
    if (fault == "assert") assert(!always);
    if (fault == "throw") throw std::runtime_error{"out of mana"};
    if (fault == "exit") std::exit(3);
    if (fault == "recurse") descend(0);
    if (fault == "nest") self.start(nest(self));
    if (fault == "print") std::puts(R"({"frame": 99})");
    if (fault == "leak") nowhere = new int[10];
    if (fault == "hang") hang_with_a_child();
    while (fault == "loop" && always) self.transform.position.y += 1.0f;
    while (fault == "multiply") self.start(idle(self));
    while (fault == "multiply-slowly") {
        usleep(50); // The frame's time runs out long before its steps do.
        self.start(idle(self));
    }
    for (std::vector<std::vector<char>> hoard; fault == "hoard";) {
        hoard.emplace_back(1 << 24, 'x');
        co_await next_frame();
    }
}

TRACECMP_EFFECT(misbehave, fault)
