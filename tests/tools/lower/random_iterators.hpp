// Random C# iterators, from a seed. They are aimed at what compilers of coroutines get wrong: jumps
// through finally blocks, exceptions around a yield, a switch that ends a loop's body, variables
// that are captured in each lap, and structs that are assigned in part.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace tracecmp::testing {

/// A statement as text with blocks in it: `if (c)` and its block, then `else` and its block.
struct RandomStatement {
    struct Part {
        std::string text;
        bool has_block = false;
        std::vector<RandomStatement> block;
    };
    std::vector<Part> parts;
};

struct RandomIterator {
    /// "class" or "struct".
    std::string owner;
    /// Up to the brace of the body.
    std::string heading;
    std::vector<RandomStatement> body;

    [[nodiscard]] std::string text() const;
};

using RandomIterators = std::vector<RandomIterator>;

RandomIterator random_iterator(std::uint32_t seed);

/// One file, in which the nth is the method Run of the type Cn.
std::string file_of(const RandomIterators& iterators);

/// Gives the index of one that fails, or their number if none does. One that does not compile does
/// not fail.
using FindFailure = std::function<std::size_t(const RandomIterators&)>;

/// Takes statements out of an iterator that fails, for as long as it still does.
RandomIterator shrunk(const RandomIterator& failing, const FindFailure& find_failure);

} // namespace tracecmp::testing
