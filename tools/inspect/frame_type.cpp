#include "tools/inspect/frame_type.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

namespace tracecmp::inspect {
namespace {

/// Takes "_12" off the end of `name`, and gives 12; or 0 if there is no such ending.
int take_number(std::string_view& name) {
    const std::size_t mark = name.find_last_not_of("0123456789");
    int number = 0;
    if (mark == std::string_view::npos || (name[mark] != '_' && name[mark] != 'D')) return number;
    std::from_chars(name.begin() + mark + 1, name.end(), number);
    name = name.substr(0, mark);
    return number;
}

/// Whether `name` is `prefix` and then at least `digits` digits.
bool is_numbered(std::string_view name, std::string_view prefix, std::size_t digits = 1) {
    return name.starts_with(prefix) && name.size() >= prefix.size() + digits &&
           name.find_first_not_of("0123456789", prefix.size()) == std::string_view::npos;
}

Role role_before_body(std::string_view name) {
    if (name == "_Coro_resume_index") return Role::state;
    if (name == "_Coro_promise") return Role::promise;
    const bool renamed_parameter = name.contains("unnamed") || name.ends_with("this");
    return name.starts_with("_Coro_") && !renamed_parameter ? Role::header : Role::parameter;
}

void place_in_body(FrameType::Member& member) {
    std::string_view name = member.name;
    const bool nameless = name.starts_with("_D");
    if (nameless) take_number(name);
    member.scope.number = take_number(name);
    member.scope.depth = take_number(name);

    if (name == "Is" || name == "Fs" || is_numbered(name, "Aw") || is_numbered(name, "Yd")) {
        member.role = Role::awaiter;
    } else {
        member.role = nameless || is_numbered(name, "T", 3) ? Role::temporary : Role::local;
    }
}

Role role_in_clang(std::string_view name, const std::vector<std::string_view>& parameters) {
    if (name == "__coro_index") return Role::state;
    if (name == "__promise") return Role::promise;
    if (name == "__resume_fn" || name == "__destroy_fn") return Role::header;
    if (std::ranges::contains(parameters, name)) return Role::parameter;

    const auto is_prefix = [&](std::string_view type) { return name.starts_with(type); };
    constexpr auto types = std::to_array<std::string_view>(
        {"__int_", "__float_", "__double_", "__floating_type_", "struct_", "class_", "union_",
         "PointerType_", "UnknownType_", "__LiteralStructType_"});
    return std::ranges::any_of(types, is_prefix) ? Role::temporary : Role::local;
}

/// A type's own, without any `alignas`.
std::size_t natural_alignment(const Type& type) {
    if (type.kind == Type::Kind::array) return natural_alignment(*type.element);
    std::size_t most =
        type.kind == Type::Kind::record || type.kind == Type::Kind::opaque ? 1 : type.size;
    for (const Type::Member& member : type.members)
        most = std::max(most, natural_alignment(*member.type));
    return most;
}

/// Clang places an array of 16 bytes or more at a multiple of 16, and rounds the size in its debug
/// information up to one too. What it allocates is rounded only as far as the members' types need.
std::size_t allocated_by_clang(const std::vector<FrameType::Member>& members) {
    std::size_t end = 0;
    std::size_t alignment = sizeof(Address);
    for (const FrameType::Member& member : members) {
        end = std::max(end, member.offset + member.type->size);
        alignment = std::max(alignment, natural_alignment(*member.type));
    }
    return (end + alignment - 1) / alignment * alignment;
}

} // namespace

std::string_view FrameType::Member::source_name() const {
    if (role != Role::local && role != Role::parameter) return {};
    if (name == "_Coro_this") return "this";
    std::string_view plain = name;
    if (scope.number != 0) {
        take_number(plain);
        take_number(plain);
    }
    return plain.starts_with("_Coro_") ? std::string_view{} : plain;
}

FrameType::FrameType(std::string function_name, std::size_t bytes, std::vector<Member> all,
                     std::size_t suspensions, const std::vector<std::string_view>& parameters)
    : function{std::move(function_name)}, size{bytes}, members{std::move(all)} {
    if (std::ranges::contains(members, "__coro_index", &Member::name)) {
        is_clangs = true;
        for (Member& member : members) member.role = role_in_clang(member.name, parameters);
        size = allocated_by_clang(members);
        return;
    }
    bool in_body = false;
    for (Member& member : members) {
        in_body = in_body || member.name.starts_with("Is_1_");
        if (in_body) {
            place_in_body(member);
        } else {
            member.role = role_before_body(member.name);
        }
        if (member.role == Role::awaiter) suspension_scopes_.push_back(member.scope);
    }
    if (!suspension_scopes_.empty()) initial_scope_ = suspension_scopes_.front();
    // Awaiting a variable takes no member, and then the nth awaiter is not the nth suspension's.
    if (suspension_scopes_.size() != suspensions) suspension_scopes_.clear();
}

const FrameType::Member* FrameType::member_for(Role role) const {
    const auto found = std::ranges::find(members, role, &Member::role);
    return found == members.end() ? nullptr : &*found;
}

const FrameType::Member* FrameType::member_at(std::size_t offset) const {
    const auto found = std::ranges::find_if(members, [&](const Member& member) {
        return Block{member.offset, member.type->size}.holds(offset, 1);
    });
    return found == members.end() ? nullptr : &*found;
}

bool FrameType::in_scope(const Member& member, std::uint64_t resume_index) const {
    const std::uint64_t suspension = resume_index / 2 - 1;
    if (member.scope.number == 0 || suspension >= suspension_scopes_.size()) return true;

    const Scope block = member.scope;
    const Scope here = suspension_scopes_[suspension];
    // A block has closed once another has opened that is no deeper.
    const auto closes_it = [&](const Member& other) {
        return other.scope.number > block.number && other.scope.number <= here.number &&
               other.scope.depth <= block.depth;
    };
    return block.number <= here.number && std::ranges::none_of(members, closes_it);
}

void FrameType::clear_body(Address frame) const {
    for (const Member& member : members) {
        if (member.role != Role::local && member.scope.number <= initial_scope_.number) continue;
        // NOLINTNEXTLINE(*-no-int-to-ptr)
        std::memset(reinterpret_cast<void*>(frame + member.offset), unwritten, member.type->size);
    }
}

trace::Layout FrameType::layout(std::string coroutine) const {
    trace::Layout layout{.coroutine = std::move(coroutine), .size = size};
    for (const Member& member : members) {
        layout.members.push_back(
            {member.name, member.type_name, member.offset, member.type->size, member.role});
    }
    return layout;
}

} // namespace tracecmp::inspect
