#include "tools/record/allocation_meter.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "coroutines/awaitable/frame_pool.hpp"
#include "coroutines/engine/allocation_label.hpp"
#include "lowered/runtime/purposes.hpp"
#include "tools/inspect/live_frame.hpp"

namespace tracecmp::record {
namespace {

using engine::AllocationLabel;
using engine::Purpose;
using inspect::Address;
using inspect::address_of;
using inspect::unwritten;

constinit thread_local AllocationMeter* charging = nullptr;

/// No coroutine frame is bigger, and filling a huge block would make all of it resident.
constexpr std::size_t most_bytes_filled = std::size_t{1024} * 1024;

} // namespace

AllocationMeter::Charging::Charging(AllocationMeter* meter)
    : outer_{std::exchange(charging, meter)} {}

AllocationMeter::Charging::~Charging() { charging = outer_; }

void AllocationMeter::on_allocate(void* block, std::size_t bytes) {
    if (charging != nullptr) [[unlikely]]
        charging->charge(block, bytes);
}

void AllocationMeter::on_free(void* block) noexcept {
    AllocationMeter* meter = charging;
    if (meter == nullptr) [[likely]]
        return;
    const auto found = meter->live_.find(address_of(block));
    if (found == meter->live_.end()) return;

    const Charging paused{nullptr};
    meter->explain(found->first, found->second);
    meter->live_.erase(found);
    ++meter->frees_;
}

void AllocationMeter::charge(void* block, std::size_t bytes) {
    const AllocationLabel* label = AllocationLabel::current();
    if (label != nullptr && label->purpose == Purpose::engine) return;

    const Charging paused{nullptr};
    trace::Allocation allocation{.bytes = bytes, .step = step_};
    Block& live = live_[address_of(block)] = {.bytes = bytes};
    if (label == nullptr) {
        std::memset(block, unwritten, std::min(bytes, most_bytes_filled));
        live.unexplained = allocations_.size();
        unexplained_.push_back(address_of(block));
    } else {
        live.of_pool = label->purpose == awaitable::FramePool::growth;
        if (live.of_pool) std::memset(block, unwritten, bytes);
        allocation.cause = label->purpose.name();
        allocation.csharp_type = label->csharp_type;
        if (label->purpose == lowered::purposes::string)
            allocation.csharp_type += fmt::format("({})", label->length);
    }
    allocations_.push_back(std::move(allocation));
}

void AllocationMeter::explain(Address address, Block& block) noexcept {
    // Nobody can label std::generator's allocation, but a frame can be told by its looks.
    const inspect::Memory memory{std::bind_front(&AllocationMeter::block_at, this)};
    if (block.unexplained && block.bytes > 2 * sizeof address && looks_like_frame(memory, address))
        allocations_[*block.unexplained].cause = "frame";
    block.unexplained.reset();
}

void AllocationMeter::report_into(trace::Frame& frame) {
    const Charging paused{nullptr};
    for (const Address address : std::exchange(unexplained_, {})) {
        if (live_.contains(address)) explain(address, live_.at(address));
    }
    frame.allocations = std::exchange(allocations_, {});
    frame.frees = std::exchange(frees_, 0);
}

std::optional<inspect::Block> AllocationMeter::block_at(Address address) const {
    return inspect::block_among(live_, address);
}

bool AllocationMeter::is_pooled(Address address) const {
    const std::optional<inspect::Block> block = block_at(address);
    return block && live_.at(block->start).of_pool;
}

trace::Tally AllocationMeter::live() const {
    trace::Tally sum;
    for (const auto& [address, block] : live_) {
        sum = sum + trace::Tally{1, static_cast<std::int64_t>(block.bytes)};
    }
    return sum;
}

} // namespace tracecmp::record
