#include "tools/inspect/functions.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "tools/inspect/die.hpp"

namespace tracecmp::inspect {
namespace {

bool is_promise_or_awaiter(Die record) {
    return std::ranges::any_of(children_of(record), [](Die member) {
        if (tag_of(member) != DW_TAG_inheritance)
            return name_in(member) == "await_ready" || name_in(member) == "initial_suspend";
        std::optional<Die> base = type_in(member);
        return base && dwarf_peel_type(&*base, &*base) == 0 && is_promise_or_awaiter(*base);
    });
}

/// That of a variable, a parameter or a function's result, behind any typedefs and references.
std::optional<Die> class_in(Die die) {
    std::optional<Die> type = type_in(die);
    if (!type || dwarf_peel_type(&*type, &*type) != 0) return {};
    const int tag = tag_of(*type);
    if (tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type) return class_in(*type);
    return tag == DW_TAG_pointer_type ? std::nullopt : type;
}

std::string_view first_argument_of(Die function) {
    for (Die child : children_of(function)) {
        if (tag_of(child) == DW_TAG_GNU_formal_parameter_pack) return first_argument_of(child);
        if (tag_of(child) == DW_TAG_formal_parameter &&
            dwarf_hasattr_integrate(&child, DW_AT_artificial) == 0)
            return class_in(child).transform(name_in).value_or("");
    }
    return {};
}

/// An entry does not know its parent, so what the classes say is noted on the way down.
struct Classes {
    std::span<const std::string_view> member_names;
    /// Of each member function.
    std::map<const void*, Die> owners;
    /// For the class of each data member with one of those names: that name.
    std::map<const void*, std::string_view> callable_members;

    void find_in(Die scope) {
        const bool is_class =
            tag_of(scope) == DW_TAG_class_type || tag_of(scope) == DW_TAG_structure_type;
        for (Die child : children_of(scope)) {
            const int tag = tag_of(child);
            if (is_class && tag == DW_TAG_subprogram) owners.emplace(child.addr, scope);
            if (is_class && (tag == DW_TAG_member || tag == DW_TAG_variable) &&
                std::ranges::contains(member_names, name_in(child))) {
                if (const auto type = class_in(child))
                    callable_members[type->addr] = name_in(child);
            }
            if (dwarf_haschildren(&child) > 0) find_in(child);
        }
    }
};

void add_functions(Die unit, Classes classes, std::vector<Function>& functions) {
    classes.find_in(unit);
    for (Die die : functions_in(unit)) {
        Dwarf_Addr base = 0;
        Dwarf_Addr start = 0;
        Dwarf_Addr end = 0;
        // The linker keeps one copy of an inline function, and gives the others the address 0.
        if (dwarf_ranges(&die, 0, &base, &start, &end) <= 0 || start == 0) continue;

        Function function{{load_bias() + start, end - start}, name_in(die)};
        dwarf_decl_line(&die, &function.line);
        function.symbol = symbol_of(die);
        function.result = class_in(die).transform(name_in).value_or("");
        function.argument = first_argument_of(die);
        function.is_of_coroutine = frame_of(die).has_value();
        function.is_ramp = function.is_of_coroutine && is_ramp(die);
        if (const auto found = classes.owners.find(declaration_of(die).addr);
            found != classes.owners.end()) {
            const Die owner = found->second;
            function.owner = name_in(owner).empty() ? "lambda" : name_in(owner);
            function.destroys_promise_or_awaiter =
                function.name.starts_with('~') && is_promise_or_awaiter(owner);
            if (function.name.starts_with("operator()"))
                function.callable_member = classes.callable_members[owner.addr];
        }
        functions.push_back(function);
    }
}

std::optional<Die> unit_around(Address instruction) {
    Die unit{};
    if (own_dwarf() == nullptr ||
        dwarf_addrdie(own_dwarf(), instruction - load_bias(), &unit) == nullptr)
        return {};
    return unit;
}

LineRow row_of(Dwarf_Line* line) {
    const char* file = dwarf_linesrc(line, nullptr, nullptr);
    Dwarf_Addr start = 0;
    if (file == nullptr || dwarf_lineaddr(line, &start) != 0) return {};
    LineRow row{load_bias() + start, file};
    dwarf_lineno(line, &row.line);
    dwarf_linecol(line, &row.column);
    return row;
}

} // namespace

std::vector<Function> own_functions(std::span<const std::string_view> member_names) {
    std::vector<Function> functions;
    Dwarf_CU* position = nullptr;
    for (Die unit{};
         own_dwarf() != nullptr &&
         dwarf_get_units(own_dwarf(), position, &position, nullptr, nullptr, &unit, nullptr) == 0;)
        add_functions(unit, {member_names}, functions);
    std::ranges::sort(functions, {}, [](const Function& function) { return function.code.start; });
    return functions;
}

LineRow line_at(Address instruction) {
    std::optional<Die> unit = unit_around(instruction);
    return unit ? row_of(dwarf_getsrc_die(&*unit, instruction - load_bias())) : LineRow{};
}

std::vector<LineRow> lines_of(Block code) {
    std::optional<Die> unit = unit_around(code.start);
    Dwarf_Lines* table = nullptr;
    std::size_t count = 0;
    if (!unit || dwarf_getsrclines(&*unit, &table, &count) != 0) return {};

    const auto row_at = [&](std::size_t index) { return row_of(dwarf_onesrcline(table, index)); };
    const auto indices = std::views::iota(std::size_t{0}, count);
    auto index = std::ranges::partition_point(
        indices, [&](std::size_t it) { return row_at(it).start < code.start; });
    std::vector<LineRow> rows;
    for (; index != indices.end() && row_at(*index).start < code.end(); ++index)
        rows.push_back(row_at(*index));
    return rows;
}

} // namespace tracecmp::inspect
