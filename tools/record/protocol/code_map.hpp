// What the functions of the watched program are, and which of its lines are the user's.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/inspect/functions.hpp"
#include "tools/trace/event.hpp"
#include "tools/trace/layout.hpp"

namespace tracecmp::protocol {

using inspect::Address;

/// The kinds of function that are watched.
enum class FunctionKind : std::uint8_t {
    ramp,          ///< What a coroutine's caller calls. It makes the frame.
    body,          ///< A function that resumes or destroys a frame.
    member,        ///< Of a promise or an awaiter, such as await_ready or a destructor.
    allocator,     ///< A class's own operator new.
    deallocator,   ///< A class's own operator delete.
    handle_maker,  ///< coroutine_handle::from_address.
    handle_member, ///< One of those members of coroutine_handle that need a live frame.
};

struct KnownFunction {
    FunctionKind kind = FunctionKind::member;
    inspect::Block code;
    /// Both are without template arguments. A lambda's name is "lambda".
    std::string name;
    std::string owner;
    /// Which it is, if its kind is `member`.
    trace::EventKind member = trace::EventKind::other;
};

/// A line of the user's. `file` is empty for the file that the user named.
struct SourceLine {
    int line = 0;
    std::string file;
};

struct Caller : SourceLine {
    /// As in "main" or "Task::next". Empty if none of the user's code led to the call.
    std::string function;
};

class CodeMap {
public:
    /// `main_file` is what the compiler was told that the user's file is called.
    explicit CodeMap(std::string main_file);

    /// Null for a function that is not watched. Any thread may ask this at any time.
    [[nodiscard]] const KnownFunction* function_starting_at(Address start) const;

    [[nodiscard]] const auto& known_functions() const { return known_; }

    /// Whether the compiler generated this instruction for a coroutine.
    [[nodiscard]] bool is_in_coroutine(Address instruction) const;

    /// The innermost of the user's functions that has led to the call that returns to
    /// `return_address`. That call must still be under way on this thread.
    const Caller& caller_at(Address return_address);

    /// The line of its heading. 0 if the function is not the user's.
    SourceLine first_line_of(const KnownFunction& function);

    /// Where the linker has put a second definition of the symbol that is `in_use`, or 0.
    [[nodiscard]] Address other_definition(std::string_view symbol, Address in_use) const;

    /// The frame layout of every coroutine in the program, without its padding.
    [[nodiscard]] std::vector<trace::Layout> layouts() const;

private:
    [[nodiscard]] const inspect::Function* function_around(Address instruction) const;
    const Caller& users_line_at(Address return_address);

    std::string main_file_;
    std::vector<inspect::Function> functions_ = inspect::own_functions();
    std::unordered_map<Address, KnownFunction> known_;
    std::unordered_map<Address, Caller> callers_;
};

} // namespace tracecmp::protocol
