#include "tools/record/protocol/known_functions.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "tools/support/short_names.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::Function;
using trace::EventKind;
using trace::member_names;

constexpr auto handle_members =
    std::to_array<std::string_view>({"resume", "destroy", "done", "promise"});

std::string owner_of(const Function& function) {
    return function.owner.starts_with("<lambda") ? "lambda" : plain_name(function.owner);
}

std::string name_of(const Function& function) {
    return owner_of(function) == "lambda" ? "lambda" : plain_name(function.name);
}

/// `other` unless the compiler calls a function of that name, or an object of that name that has
/// this as its operator().
EventKind member_of(const Function& function) {
    const std::string name = function.callable_member.empty()
                                 ? plain_name(function.name)
                                 : std::string{function.callable_member};
    return std::ranges::contains(member_names(), name) ? *trace::from_word<EventKind>(name)
                                                       : EventKind::other;
}

std::optional<FunctionKind> kind_of(const Function& function) {
    if (function.is_of_coroutine) return function.is_ramp ? FunctionKind::ramp : FunctionKind::body;
    if (member_of(function) == EventKind::operator_co_await) return FunctionKind::member;
    if (function.owner.empty()) return {};

    const std::string name = plain_name(function.name);
    if (function.owner.starts_with("coroutine_handle<")) {
        if (name == "from_address") return FunctionKind::handle_maker;
        if (name == "address") return FunctionKind::handle_reader;
        if (std::ranges::contains(handle_members, name)) return FunctionKind::handle_member;
    }
    if (name == "operator new") return FunctionKind::allocator;
    if (name == "operator delete") return FunctionKind::deallocator;
    if (function.destroys_promise_or_awaiter || member_of(function) != EventKind::other)
        return FunctionKind::member;
    return {};
}

/// What it would be as a constructor or a conversion operator.
std::optional<KnownFunction> as_converter(const Function& function) {
    KnownFunction converter{FunctionKind::converter, function.code};
    if (function.name.starts_with("operator ")) {
        converter.from = function.owner;
        converter.result = function.result;
    } else if (plain_name(function.name) == plain_name(function.owner)) {
        converter.from = function.argument;
        converter.result = function.owner;
    }
    return converter.from != converter.result ? std::optional{converter} : std::nullopt;
}

} // namespace

std::vector<Function> functions_of_program() { return inspect::own_functions(member_names()); }

std::unordered_map<Address, KnownFunction> known_among(const std::vector<Function>& functions) {
    std::unordered_map<Address, KnownFunction> known;
    std::set<std::string_view> return_objects;
    for (const Function& function : functions) {
        const std::optional<FunctionKind> kind = kind_of(function);
        if (!kind) continue;
        const EventKind member = member_of(function);
        const bool is_free_operator = function.owner.empty() && *kind == FunctionKind::member;
        known[function.code.start] = {*kind,
                                      function.code,
                                      name_of(function),
                                      is_free_operator ? plain_name(function.argument)
                                                       : owner_of(function),
                                      member,
                                      function.result};
        if (member == EventKind::get_return_object) return_objects.insert(function.result);
    }
    for (const Function& function : functions) {
        const std::optional<KnownFunction> converter = as_converter(function);
        if (converter && return_objects.contains(converter->from))
            known.try_emplace(function.code.start, *converter);
    }
    return known;
}

KnownFunction member_with_symbol(std::string_view symbol) {
    FunctionName name = name_in_symbol(symbol);
    const EventKind member = trace::from_word<EventKind>(name.function).value_or(EventKind::other);
    return {FunctionKind::member, {}, std::move(name.function), std::move(name.owner), member};
}

std::string title_of(const Function& function) {
    const std::string owner = owner_of(function);
    if (owner.empty() || owner == "lambda" || function.is_of_coroutine) return name_of(function);
    return fmt::format("{}::{}", owner, name_of(function));
}

bool is_suspend_wrapper(const Function& function) {
    return function.symbol.contains(".__await_suspend_wrapper");
}

} // namespace tracecmp::protocol
