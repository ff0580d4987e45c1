#include "tools/record/protocol/code_map.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <set>
#include <span>

#include <execinfo.h>
#include <fmt/format.h>

#include "tools/inspect/frame_type.hpp"
#include "tools/support/short_names.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::Function;
using trace::EventKind;

constexpr auto handle_members =
    std::to_array<std::string_view>({"resume", "destroy", "done", "promise"});

std::string owner_of(const Function& function) {
    return function.owner.starts_with("<lambda") ? "lambda" : plain_name(function.owner);
}

std::string name_of(const Function& function) {
    return owner_of(function) == "lambda" ? "lambda" : plain_name(function.name);
}

/// `other` unless the compiler calls a promise's or an awaiter's member of that name.
EventKind member_named(std::string_view name) {
    const EventKind kind = trace::from_word<EventKind>(name).value_or(EventKind::other);
    const bool is_member = kind >= EventKind::get_return_object && kind <= EventKind::final_suspend;
    return is_member ? kind : EventKind::other;
}

std::optional<FunctionKind> kind_of(const Function& function) {
    if (function.is_of_coroutine) return function.is_ramp ? FunctionKind::ramp : FunctionKind::body;
    if (function.owner.empty()) return {};

    const std::string name = plain_name(function.name);
    if (function.owner.starts_with("coroutine_handle<")) {
        if (name == "from_address") return FunctionKind::handle_maker;
        if (std::ranges::contains(handle_members, name)) return FunctionKind::handle_member;
    }
    if (name == "operator new") return FunctionKind::allocator;
    if (name == "operator delete") return FunctionKind::deallocator;
    if (function.destroys_promise_or_awaiter || member_named(name) != EventKind::other)
        return FunctionKind::member;
    return {};
}

} // namespace

CodeMap::CodeMap(std::string main_file) : main_file_{std::move(main_file)} {
    for (const Function& function : functions_) {
        if (const std::optional<FunctionKind> kind = kind_of(function))
            known_[function.code.start] = {*kind, function.code, name_of(function),
                                           owner_of(function), member_named(name_of(function))};
    }
}

const KnownFunction* CodeMap::function_starting_at(Address start) const {
    const auto found = known_.find(start);
    return found != known_.end() ? &found->second : nullptr;
}

const Function* CodeMap::function_around(Address instruction) const {
    const auto next = std::ranges::upper_bound(functions_, instruction, {},
                                               [](const Function& it) { return it.code.start; });
    return next != functions_.begin() && next[-1].code.holds(instruction, 1) ? &next[-1] : nullptr;
}

bool CodeMap::is_in_coroutine(Address instruction) const {
    const Function* function = function_around(instruction);
    return function != nullptr && function->is_of_coroutine;
}

/// Its line is 0 if the call that returns to `return_address` is not in one of the user's files.
const Caller& CodeMap::users_line_at(Address return_address) {
    const auto [entry, is_new] = callers_.try_emplace(return_address);
    Caller& caller = entry->second;
    const Address call = return_address - 1;
    const Function* function = is_new ? function_around(call) : nullptr;
    if (function == nullptr) return caller;

    // The compiler finds the user's headers through a folder whose name ends in "/./".
    const auto [file, line] = inspect::line_at(call);
    if (const std::size_t mark = file.rfind("/./"); mark != std::string_view::npos) {
        caller.file = file.substr(mark + 3);
    } else if (file != main_file_ && !file.ends_with('/' + main_file_)) {
        return caller;
    }
    caller.line = line;
    caller.function = name_of(*function);
    if (const std::string owner = owner_of(*function);
        !owner.empty() && owner != "lambda" && !function->is_of_coroutine)
        caller.function = fmt::format("{}::{}", owner, caller.function);
    return caller;
}

const Caller& CodeMap::caller_at(Address return_address) {
    const Caller& direct = users_line_at(return_address);
    if (direct.line != 0) return direct;

    std::array<void*, 64> stack{};
    const std::span returns{stack.data(),
                            static_cast<std::size_t>(backtrace(stack.data(), stack.size()))};
    const auto is_deeper = [&](void* address) {
        return inspect::address_of(address) != return_address;
    };
    for (const void* address : returns | std::views::drop_while(is_deeper)) {
        const Caller& outer = users_line_at(inspect::address_of(address));
        if (outer.line != 0) return outer;
    }
    return direct;
}

SourceLine CodeMap::first_line_of(const KnownFunction& function) {
    const Caller& start = users_line_at(function.code.start + 1);
    if (start.line == 0) return {};
    const int heading = function_around(function.code.start)->line; // A lambda may have none.
    return {heading != 0 ? heading : start.line, start.file};
}

Address CodeMap::other_definition(std::string_view symbol, Address in_use) const {
    const auto found = std::ranges::find_if(functions_, [&](const Function& function) {
        return function.symbol == symbol && function.code.start != in_use;
    });
    return found != functions_.end() ? found->code.start : 0;
}

std::vector<trace::Layout> CodeMap::layouts() const {
    // Each of a coroutine's functions leads to its frame. The ramp knows best what it is called,
    // but an optimiser may have inlined that one away.
    std::vector<Function> ramps_first = functions_;
    std::ranges::stable_partition(ramps_first, &Function::is_ramp);

    std::vector<trace::Layout> layouts;
    std::set<std::string> seen;
    for (const Function& function : ramps_first) {
        const inspect::FrameType* type =
            function.is_of_coroutine ? inspect::frame_type_of(function.code.start) : nullptr;
        if (type != nullptr && seen.insert(type->struct_name).second)
            layouts.push_back(type->layout(name_of(function)));
    }
    return layouts;
}

} // namespace tracecmp::protocol
