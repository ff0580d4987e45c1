// Counts what an effect allocates. operator_new.cpp replaces the global operator new and reports
// every call here, so the count does not depend on the effect's help.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "tools/inspect/memory.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::record {

class AllocationMeter {
public:
    /// While it lives, this thread's allocations are charged to `meter`, unless they are labelled
    /// as the engine's. With null nothing is charged, which keeps the meter's own containers out of
    /// the count, and out of its own way.
    class Charging {
    public:
        explicit Charging(AllocationMeter* meter);
        ~Charging();
        Charging(const Charging&) = delete;
        Charging& operator=(const Charging&) = delete;

    private:
        AllocationMeter* outer_;
    };

    static void on_allocate(void* block, std::size_t bytes);
    static void on_free(void* block) noexcept;

    /// The step that allocations are put down to from now on.
    void set_step(std::optional<std::size_t> step) { step_ = step; }

    /// Moves what has been counted since the last call into `frame`.
    void report_into(trace::Frame& frame);

    /// What has been charged and not yet freed.
    [[nodiscard]] trace::Tally live() const;

    /// The live block that holds this address, if one does.
    [[nodiscard]] std::optional<inspect::Block> block_at(inspect::Address address) const;
    /// Whether that block is a frame pool's.
    [[nodiscard]] bool is_pooled(inspect::Address address) const;
    /// The unlabelled blocks since the last report, oldest first. Some may have been freed.
    [[nodiscard]] std::span<const inspect::Address> recent_blocks() const { return unexplained_; }

private:
    struct Block {
        std::size_t bytes = 0;
        bool of_pool = false;
        /// Its place in `allocations_`, while it has no cause and may prove to be a frame.
        std::optional<std::size_t> unexplained;
    };
    void charge(void* block, std::size_t bytes);
    void explain(inspect::Address address, Block& block) noexcept;

    std::map<inspect::Address, Block> live_;
    std::vector<trace::Allocation> allocations_;
    std::vector<inspect::Address> unexplained_;
    std::optional<std::size_t> step_;
    std::int64_t frees_ = 0;
};

} // namespace tracecmp::record
