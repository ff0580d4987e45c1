#include "coroutines/engine/world.hpp"

#include <iostream>

namespace tracecmp::engine {

void print_to_stderr(std::string_view line) { std::clog << line << '\n'; }

void World::log(std::string_view text, LogLevel level) const {
    if (observer != nullptr)
        observer->logged(text, level);
    else if (console != nullptr)
        console(text);
}

} // namespace tracecmp::engine
