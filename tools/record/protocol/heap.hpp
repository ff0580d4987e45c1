// Counts the watched program's calls of operator new and delete, and knows which blocks are alive.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "tools/inspect/memory.hpp"
#include "tools/trace/tally.hpp"

namespace tracecmp::protocol {

class Heap {
public:
    /// What a block is for, as far as its allocation shows.
    enum class Use : std::uint8_t { frame, other, unknown };

    void add(inspect::Block block, Use use);
    void remove(inspect::Address start);

    [[nodiscard]] std::optional<inspect::Block> block_at(inspect::Address address) const;

    /// Replies with the totals so far, if they have changed since the last time.
    void report();
    /// The same at the program's end, with what it has not freed.
    void report_last();

private:
    struct Live {
        std::size_t bytes = 0;
        Use use = Use::other;
    };
    /// A block of unknown use counts among the others, until it is seen to hold a frame.
    void recognise(inspect::Address start, const Live& block);

    std::map<inspect::Address, Live> live_;
    trace::HeapTotals totals_;
    bool has_news_ = false;
};

} // namespace tracecmp::protocol
