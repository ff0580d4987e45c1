#include "tools/record/protocol/coroutine_table.hpp"

#include <fmt/format.h>

namespace tracecmp::protocol {

trace::Mistake Coroutine::misuse(std::string_view member, const SourceLine& where) const {
    std::string text;
    if (is_freed && is_destroyed) {
        text = fmt::format("{}() is called on {} #{}, whose frame destroy() has already freed.",
                           member, name, id);
    } else if (is_freed) {
        text = fmt::format("{}() is called on {} #{}, whose frame destroyed itself when its body "
                           "ended, because final_suspend did not suspend. Return "
                           "std::suspend_always from final_suspend to keep the frame.",
                           member, name, id);
    } else if (!has_ended) {
        text = fmt::format("{} #{} is resumed while it runs. Only a suspended coroutine may be.",
                           name, id);
    } else {
        text = fmt::format("{} #{} is resumed after its end. Ask done() before each resume().",
                           name, id);
    }
    return {where.line, where.file, text};
}

void CoroutineTable::set_frame_address(const std::shared_ptr<Coroutine>& coroutine, Address frame) {
    coroutine->is_located = true;
    coroutine->frame = frame;
    by_frame_[frame] = coroutine;
}

std::shared_ptr<Coroutine> CoroutineTable::with_frame(Address frame) const {
    const auto found = by_frame_.find(frame);
    return found != by_frame_.end() ? found->second : nullptr;
}

std::optional<inspect::Block> CoroutineTable::frame_around(Address address) const {
    const auto next = by_frame_.upper_bound(address);
    if (next == by_frame_.begin()) return {};
    const Coroutine& coroutine = *std::prev(next)->second;
    if (coroutine.is_freed || coroutine.type == nullptr) return {};
    const inspect::Block block{coroutine.frame, coroutine.type->size};
    return block.holds(address, 1) ? std::optional{block} : std::nullopt;
}

} // namespace tracecmp::protocol
