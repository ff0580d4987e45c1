// Which of a program's functions are watched, and as what.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/inspect/functions.hpp"
#include "tools/trace/event.hpp"

namespace tracecmp::protocol {

using inspect::Address;

enum class FunctionKind : std::uint8_t {
    ramp,          ///< What a coroutine's caller calls. It makes the frame.
    body,          ///< A function that resumes or destroys a frame.
    member,        ///< Of a promise or an awaiter, such as await_ready; or an operator co_await.
    converter,     ///< It can make a coroutine's return value from its return object.
    allocator,     ///< A class's own operator new.
    deallocator,   ///< A class's own operator delete.
    handle_maker,  ///< coroutine_handle::from_address.
    handle_reader, ///< coroutine_handle::address.
    handle_member, ///< One of those members of coroutine_handle that need a live frame.
};

struct KnownFunction {
    FunctionKind kind = FunctionKind::member;
    inspect::Block code;
    /// Both are without template arguments. A lambda's name is "lambda". The owner of an operator
    /// co_await is the class that it takes.
    std::string name;
    std::string owner;
    /// Which it is, if its kind is `member`.
    trace::EventKind member = trace::EventKind::other;
    /// The class that it gives, with any template arguments. A converter makes that `from` another.
    std::string_view result;
    std::string_view from;
};

/// All that were compiled with -g, in the order of their addresses.
std::vector<inspect::Function> functions_of_program();

/// By their addresses.
std::unordered_map<Address, KnownFunction>
known_among(const std::vector<inspect::Function>& functions);

/// For a member of a promise or an awaiter that has no debug information.
KnownFunction member_with_symbol(std::string_view symbol);

/// "main", "Task::next" or "lambda". A coroutine goes by its name alone, as it does in events.
std::string title_of(const inspect::Function& function);

/// Clang calls each await_suspend from a small function of this kind, which has no hooks.
bool is_suspend_wrapper(const inspect::Function& function);

} // namespace tracecmp::protocol
