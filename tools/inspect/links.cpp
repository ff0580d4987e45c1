#include "tools/inspect/links.hpp"

#include <algorithm>

namespace tracecmp::inspect {
namespace {

constexpr Address unwritten_word = ~Address{0} / 0xFF * unwritten;
/// Enough for a lambda, a string that it has captured by reference, and that string's text.
constexpr int most_hops = 3;
/// A library's objects lead on to very many others.
constexpr std::size_t most_links = 200;
constexpr std::size_t most_elements_followed = 16;

/// Calls `visit` with the type and the target of each pointer or reference within the object.
void for_each_address(Object object, const std::function<void(const Type&, Address)>& visit) {
    const Type& type = *object.type;
    if (type.is_address()) {
        const Address target = word_at(object.address);
        if (target != 0 && target != unwritten_word) visit(type, target);
    }
    if (type.is_handle()) return;
    if (type.kind == Type::Kind::array && !is_plain(type) && type.element->size > 0) {
        for (std::size_t i = 0;
             i < std::min(type.size / type.element->size, most_elements_followed); ++i)
            for_each_address({type.element, object.address + i * type.element->size}, visit);
    }
    for (const Type::Member& member : type.members) for_each_address(object.member(member), visit);
}

} // namespace

std::vector<Link> links_of(const FrameType& type, Address frame,
                           const std::function<bool(Block)>& is_mapped) {
    std::vector<Link> links;
    const auto add = [&](Link link, Object object) {
        for_each_address(object, [&](const Type& pointer, Address target) {
            link.type = &pointer;
            link.target = target;
            links.push_back(link);
        });
    };
    for (const Role role : {Role::parameter, Role::local, Role::awaiter, Role::temporary}) {
        for (const FrameType::Member& member : type.members) {
            if (member.role == role) add({&member, &member}, {member.type, frame + member.offset});
        }
    }

    std::size_t next = 0;
    for (int hops = 1; hops < most_hops; ++hops) {
        for (const std::size_t end = links.size(); next < end && links.size() < most_links;
             ++next) {
            const Link from = links[next];
            const Type& pointee = *from.type->element;
            if (pointee.members.empty() || !is_mapped({from.target, pointee.size})) continue;
            for (const Type::Member& member : pointee.members)
                add({from.root, &member, next}, {member.type, from.target + member.offset});
        }
    }
    return links;
}

std::optional<Address> target_of(const Memory& memory, Object object) {
    std::optional<Address> found;
    if ((object.type->is_address() || object.type->is_view()) &&
        memory.readable(object.address, object.type->size))
        for_each_address(object, [&](const Type& /*pointer*/, Address target) { found = target; });
    return found;
}

} // namespace tracecmp::inspect
