#include "tools/record/protocol/code_map.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "tools/inspect/frame_type.hpp"
#include "tools/record/protocol/return_addresses.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::Function;
using inspect::LineRow;

source::Position position_of(const LineRow& row) { return {row.line, row.column}; }

/// The places in the body between which a call lies.
struct Neighbours {
    source::Position before;
    source::Position after;
};

/// GCC gives the place of the coroutine's closing brace to the calls in the operand of a co_await,
/// and to the destructors of some temporaries. The nearest places before and after serve instead.
/// The code that really ends the coroutine gets none, because the search comes to the heading's
/// line first.
std::optional<Neighbours> neighbours_of(Address call, const Function& actor,
                                        const source::Body& body) {
    std::optional<source::Position> before;
    for (const LineRow& row : inspect::lines_of(actor.code)) {
        const source::Position position = position_of(row);
        if (position < body.open && before) break;
        if (!body.holds(position)) continue;
        if (row.start > call) return Neighbours{before.value_or(position), position};
        before = position;
    }
    return {};
}

} // namespace

std::string Site::text() const {
    return file_name().empty() ? fmt::format("line {}", line())
                               : fmt::format("{}:{}", file_name(), line());
}

void Site::name_as_caller_of(trace::Event& event) const {
    event.by = function;
    event.by_line = line();
    event.by_file = file_name();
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

const Site& CodeMap::site_of(Address return_address) {
    const auto [entry, is_new] = sites_.try_emplace(return_address);
    Site& site = entry->second;
    // The address after a call may already be in the next line, so look one byte back.
    const Address call = return_address - 1;
    const Function* function = is_new ? function_around(call) : nullptr;
    if (function == nullptr || is_suspend_wrapper(*function)) return site;

    const LineRow row = inspect::line_at(call);
    site = {&files.at(row.file), position_of(row), title_of(*function), function->is_of_coroutine};
    const source::Body* body = site.is_in_coroutine ? body_of(call) : nullptr;
    const inspect::FrameType* frame =
        body != nullptr ? inspect::frame_type_of(function->code.start) : nullptr;
    if (frame == nullptr || frame->is_clangs || site.position != body->close) return site;
    if (const std::optional<Neighbours> neighbours = neighbours_of(call, *function, *body)) {
        site.position = neighbours->before;
        site.of_destructor = std::make_shared<Site>(site);
        site.position = neighbours->after;
    }
    return site;
}

/// Each of a coroutine's functions has code at its closing brace, and none after that. Its heading
/// would not do, because a lambda's is in the body of another function.
const source::Body* CodeMap::body_of(Address instruction) {
    const Function* function = function_around(instruction);
    const auto [entry, is_new] = bodies_.try_emplace(function);
    if (!is_new || function == nullptr) return entry->second;
    const Site end = end_of(instruction);
    const source::Body* body = end.file->text ? end.file->text->body_around(end.position) : nullptr;
    if (body != nullptr && body->close == end.position) entry->second = body;
    return entry->second;
}

bool CodeMap::may_be_caller(Address return_address) {
    const Site& site = site_of(return_address);
    return site.is_own() || site.is_in_coroutine;
}

const Site& CodeMap::caller_at(Address return_address) {
    if (may_be_caller(return_address)) return site_of(return_address);
    bool is_outside_call = false;
    return site_of(find_return_address([&](Address address) {
        is_outside_call |= address == return_address;
        return is_outside_call && may_be_caller(address);
    }));
}

const Site& CodeMap::current_site() {
    return site_of(find_return_address([&](Address address) { return may_be_caller(address); }));
}

const Site& CodeMap::caller_among(const std::vector<Address>& return_addresses) {
    const auto found =
        std::ranges::find_if(return_addresses, [&](Address it) { return may_be_caller(it); });
    return site_of(found != return_addresses.end() ? *found : 0);
}

Site CodeMap::heading_of(Address instruction) {
    const Function* function = function_around(instruction);
    if (function == nullptr) return {};
    const Site& start = site_of(function->code.start + 1);
    return function->line != 0 ? start.at_line(function->line) : start; // A lambda may have none.
}

Site CodeMap::end_of(Address instruction) {
    const Function* function = function_around(instruction);
    if (function == nullptr) return {};
    // The code that cleans up after an exception may come last, so take the latest place.
    Site end{&files.at(inspect::line_at(function->code.start).file), {}, title_of(*function)};
    for (const LineRow& row : inspect::lines_of(function->code)) {
        if (&files.at(row.file) == end.file)
            end.position = std::max(end.position, position_of(row));
    }
    return end;
}

Address CodeMap::other_definition(std::string_view symbol, Address in_use) const {
    const auto found = std::ranges::find_if(functions_, [&](const Function& function) {
        return function.symbol == symbol && function.code.start != in_use;
    });
    return found != functions_.end() ? found->code.start : 0;
}

std::vector<trace::Layout> CodeMap::layouts(bool with_libraries) {
    // Each of a coroutine's functions leads to its frame. The ramp knows best what it is called,
    // but an optimiser may have inlined that one away.
    std::vector<Function> ramps_first = functions_;
    std::ranges::stable_partition(ramps_first, &Function::is_ramp);

    std::vector<trace::Layout> layouts;
    // Two files may each have a static coroutine of one name.
    std::set<std::pair<std::string, std::size_t>> seen;
    for (const Function& function : ramps_first) {
        if (!function.is_of_coroutine ||
            !(with_libraries || files.at(inspect::line_at(function.code.start).file).is_own))
            continue;
        const inspect::FrameType* type = inspect::frame_type_of(function.code.start);
        if (type != nullptr && seen.emplace(type->struct_name, type->size).second)
            layouts.push_back(type->layout(title_of(function)));
    }
    return layouts;
}

} // namespace tracecmp::protocol
