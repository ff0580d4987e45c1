// How a byte map shows what each member is for, in the terminal and in a picture.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "tools/trace/layout.hpp"
#include "tools/views/line.hpp"

namespace tracecmp::views {

struct RoleKey {
    trace::Role role;
    char letter;
    /// To go under dark text.
    Rgb color;
    std::string_view meaning;
    /// In the machine of a C# async method, if it is another there.
    std::string_view async_meaning;

    [[nodiscard]] std::string_view meaning_in(bool is_async) const {
        return is_async && !async_meaning.empty() ? async_meaning : meaning;
    }
};

inline constexpr auto role_keys = std::to_array<RoleKey>({
    {trace::Role::header, 'h', 0xbcbcbc, "code pointers and bookkeeping"},
    {trace::Role::state, 's', 0xff8787, "where it is suspended"},
    {trace::Role::promise, 'p', 0xd7afff, "the runner's side; Current in C#",
     "the builder, and any Current"},
    {trace::Role::parameter, 'a', 0x87d7ff, "its arguments, and this"},
    {trace::Role::local, 'L', 0x87ff87, "the body's own variables"},
    {trace::Role::awaiter, 'w', 0xffd787, "one for each suspension point",
     "one for each type of awaiter"},
    {trace::Role::temporary, 't', 0xd7af87, "values made for a suspension"},
    {trace::Role::allocator, 'm', 0x87afaf, "asked for beyond the frame"},
    {trace::Role::padding, '.', 0xffffff, "unused, for alignment"},
});

inline const RoleKey& key_of(trace::Role role) {
    return *std::ranges::find(role_keys, role, &RoleKey::role);
}

inline std::size_t bytes_for(trace::Role role, const trace::Layout& layout) {
    std::size_t bytes = 0;
    for (const trace::Layout::Member& member : layout.members) {
        if (member.role == role) bytes += member.size;
    }
    return bytes;
}

inline bool is_async_machine(const trace::Layout& layout) {
    return std::ranges::contains(layout.members, "<>t__builder", &trace::Layout::Member::name);
}

/// The types of GCC's own members would only crowd out those of the source.
inline bool shows_type(const trace::Layout::Member& member) {
    return !member.type.empty() && !member.name.starts_with("_Coro_");
}

} // namespace tracecmp::views
