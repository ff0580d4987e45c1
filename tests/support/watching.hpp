// The program, left running with --watch.
#pragma once

#include <chrono>
#include <string>

#include "tests/support/program.hpp"
#include "tools/process/child_process.hpp"

namespace tracecmp::testing {

class Watching {
public:
    explicit Watching(const Words& operands) : tool_{launch(operands)} {}

    /// All that it prints until it waits for a save.
    std::string next_run() {
        std::string output;
        while (const auto line = tool_.read_line({.silence = std::chrono::minutes{4}})) {
            if (line->contains("waiting for a save")) break;
            output += *line + '\n';
        }
        return output;
    }

private:
    /// Its output goes to descriptor 3, where it can be read line by line.
    static process::Launch launch(Words words) {
        words.insert(words.begin(),
                     {"/bin/sh", "-c", R"(exec "$0" "$@" --watch >&3 2>&3)", program()});
        return {words};
    }

    process::ChildProcess tool_;
};

} // namespace tracecmp::testing
