#include "tools/record/protocol/coroutine_table.hpp"

#include <ranges>

namespace tracecmp::protocol {

void CoroutineTable::set_frame_address(const std::shared_ptr<Coroutine>& coroutine, Address frame) {
    coroutine->is_located = true;
    coroutine->frame = frame;
    // The entry of a freed frame inside this one would hide it from around().
    for (auto inner = by_frame_.upper_bound(frame);
         inner != by_frame_.end() && inner->first < coroutine->block().end();)
        inner = inner->second->is_freed ? by_frame_.erase(inner) : std::next(inner);
    by_frame_[frame] = coroutine;
}

std::shared_ptr<Coroutine> CoroutineTable::with_frame(Address frame) const {
    const auto found = by_frame_.find(frame);
    return found != by_frame_.end() ? found->second : nullptr;
}

std::shared_ptr<Coroutine> CoroutineTable::around(Address address) const {
    const auto next = by_frame_.upper_bound(address);
    if (next == by_frame_.begin()) return {};
    const std::shared_ptr<Coroutine>& coroutine = std::prev(next)->second;
    return !coroutine->is_freed && coroutine->block().holds(address, 1) ? coroutine : nullptr;
}

std::vector<std::shared_ptr<Coroutine>> CoroutineTable::alive() const {
    std::vector<std::shared_ptr<Coroutine>> all;
    for (const std::shared_ptr<Coroutine>& coroutine : by_frame_ | std::views::values) {
        if (!coroutine->is_freed) all.push_back(coroutine);
    }
    return all;
}

} // namespace tracecmp::protocol
