#include "tools/record/protocol/coroutine.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tracecmp::protocol {

std::string Coroutine::title() const { return fmt::format("{} #{}", name, id); }

std::vector<const source::Local*>
Coroutine::declarations_of(const inspect::FrameType::Member& local) const {
    if (body == nullptr) return {};
    const std::string_view wanted = local.source_name();
    std::vector<const source::Local*> found;
    for (const source::Local& declared : body->locals) {
        if (declared.name == wanted && (local.line == 0 || local.line == declared.line))
            found.push_back(&declared);
    }
    if (found.size() < 2 || type->is_clangs) return found;

    // GCC gives every local a member, in the order in which their blocks open.
    std::size_t namesakes = 0;
    std::size_t earlier = 0;
    for (const auto& member : type->members) {
        if (member.role != trace::Role::local || member.source_name() != wanted) continue;
        ++namesakes;
        if (member.offset < local.offset) ++earlier;
    }
    return namesakes == found.size() && earlier < namesakes ? std::vector{found[earlier]} : found;
}

} // namespace tracecmp::protocol
