// A coroutine copies its parameters into its frame, and the copy of a reference is a reference. So
// it takes by value whatever may not outlive it. `self` owns its coroutines, and may stay as it is.
#include <string>

#include "tools/entry/entry.hpp"

using namespace tracecmp::generator;

std::generator<Wait> type_out(Behaviour& self, std::string message) {
    std::string shown;
    for (const char letter : message) {
        shown += letter;
        self.set_text(shown);
        co_yield next_frame();
    }
}

std::generator<Wait> greet(Behaviour& self, std::string name) {
    return type_out(self, "Hello, " + name + "!");
}

TRACECMP_EFFECT(greet, name = "coroutines")
