#include "tools/record/protocol/heap.hpp"

#include <utility>

#include "tools/inspect/live_frame.hpp"
#include "tools/record/protocol/event_sender.hpp"

namespace tracecmp::protocol {
namespace {

trace::Tally one_block(std::size_t bytes) { return {1, static_cast<std::int64_t>(bytes)}; }

} // namespace

void Heap::add(inspect::Block block, Use use) {
    live_[block.start] = {block.size, use};
    trace::Tally& total = use == Use::frame ? totals_.frames : totals_.others;
    total = total + one_block(block.size);
    has_news_ = true;
}

void Heap::remove(inspect::Address start) {
    const auto found = live_.find(start);
    if (found == live_.end()) return;
    recognise(start, found->second);
    live_.erase(found);
    ++totals_.frees;
    has_news_ = true;
}

void Heap::recognise(inspect::Address start, const Live& block) {
    if (block.use != Use::unknown) return;
    const inspect::Memory memory{[this](inspect::Address address) { return block_at(address); }};
    if (!looks_like_frame(memory, start)) return;
    totals_.frames = totals_.frames + one_block(block.bytes);
    totals_.others = totals_.others - one_block(block.bytes);
}

std::optional<inspect::Block> Heap::block_at(inspect::Address address) const {
    return inspect::block_among(live_, address);
}

void Heap::report() {
    if (!std::exchange(has_news_, false)) return;
    send_json({{"heap", json_of(totals_)}});
}

void Heap::report_last() {
    trace::Tally leaked;
    for (const auto& [start, block] : live_) {
        recognise(start, block);
        leaked = leaked + one_block(block.bytes);
    }
    has_news_ = true;
    report();
    send_json({{"leaked", json_of(leaked)}});
}

} // namespace tracecmp::protocol
