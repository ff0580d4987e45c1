// The machines mirror C# 9, which Unity compiles. The Roslyn of .NET 10 lowers three things
// otherwise. Each is declared here as an edit, which turns what a machine did into what the newer
// class must do. So a check on .NET allows these differences and no others.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/prove/mirror/probe.hpp"

namespace tracecmp::prove {

class NewerCompiler {
public:
    /// Dispose sets the state to -2, which ends the iterator, and clears the hoisted references.
    void edit_dispose(Probe& ours);

    /// `text += letter` makes one string, and a second walk of an IEnumerable makes no object.
    void edit_allocations(std::vector<trace::Frame>& ours);

    /// On .NET one object serves both of Spiral's walks, and in the mirror two do. This takes out
    /// the fields that show it.
    static void hide_second_walk(trace::Step& step);

    /// A sentence for each edit that has changed something.
    [[nodiscard]] std::vector<std::string> differences() const {
        return {seen_.begin(), seen_.end()};
    }

private:
    std::set<std::string> seen_;
};

} // namespace tracecmp::prove
