#include "tools/inspect/functions.hpp"

#include <algorithm>
#include <map>

#include "tools/inspect/die.hpp"

namespace tracecmp::inspect {
namespace {

std::string_view symbol_of(Die function) {
    Dwarf_Attribute attribute{};
    const char* symbol =
        dwarf_formstring(dwarf_attr_integrate(&function, DW_AT_linkage_name, &attribute));
    return symbol != nullptr ? symbol : "";
}

/// The entry that declares a function. Only that one is nested in its class.
Die declaration_of(Die function) {
    for (const unsigned link : {DW_AT_abstract_origin, DW_AT_specification}) {
        Dwarf_Attribute attribute{};
        if (Die earlier{}; dwarf_formref_die(dwarf_attr(&function, link, &attribute), &earlier))
            return declaration_of(earlier);
    }
    return function;
}

bool is_promise_or_awaiter(Die record) {
    return std::ranges::any_of(children_of(record), [](Die member) {
        if (tag_of(member) != DW_TAG_inheritance)
            return name_in(member) == "await_ready" || name_in(member) == "initial_suspend";
        std::optional<Die> base = type_in(member);
        return base && dwarf_peel_type(&*base, &*base) == 0 && is_promise_or_awaiter(*base);
    });
}

/// GCC's other functions take the frame as a parameter. Clang's have symbols such as
/// "_Z3fibi.resume".
bool is_ramp(Die function) {
    const auto is_frame_parameter = [](Die child) {
        return tag_of(child) == DW_TAG_formal_parameter && frame_in(child);
    };
    return !symbol_of(function).contains('.') &&
           std::ranges::none_of(children_of(function), is_frame_parameter);
}

/// An entry does not know its parent, so the class of each member function is noted on the way
/// down.
using Owners = std::map<const void*, Die>;

void find_owners(Die scope, Owners& owners) {
    const bool is_class =
        tag_of(scope) == DW_TAG_class_type || tag_of(scope) == DW_TAG_structure_type;
    for (Die child : children_of(scope)) {
        if (is_class && tag_of(child) == DW_TAG_subprogram) owners.emplace(child.addr, scope);
        if (dwarf_haschildren(&child) > 0) find_owners(child, owners);
    }
}

void add_functions(Die unit, std::vector<Function>& functions) {
    Owners owners;
    find_owners(unit, owners);
    for (Die die : functions_in(unit)) {
        Dwarf_Addr base = 0;
        Dwarf_Addr start = 0;
        Dwarf_Addr end = 0;
        // The linker keeps one copy of an inline function, and gives the others the address 0.
        if (dwarf_ranges(&die, 0, &base, &start, &end) <= 0 || start == 0) continue;

        Function function{{load_bias() + start, end - start}, name_in(die)};
        dwarf_decl_line(&die, &function.line);
        function.symbol = symbol_of(die);
        function.is_of_coroutine =
            frame_of(die) || function.symbol.contains(".__await_suspend_wrapper");
        function.is_ramp = function.is_of_coroutine && is_ramp(die);
        if (const auto owner = owners.find(declaration_of(die).addr); owner != owners.end()) {
            function.owner = name_in(owner->second).empty() ? "lambda" : name_in(owner->second);
            function.destroys_promise_or_awaiter =
                function.name.starts_with('~') && is_promise_or_awaiter(owner->second);
        }
        functions.push_back(function);
    }
}

} // namespace

std::vector<Function> own_functions() {
    std::vector<Function> functions;
    Dwarf_CU* position = nullptr;
    for (Die unit{};
         own_dwarf() != nullptr &&
         dwarf_get_units(own_dwarf(), position, &position, nullptr, nullptr, &unit, nullptr) == 0;)
        add_functions(unit, functions);
    std::ranges::sort(functions, {}, [](const Function& function) { return function.code.start; });
    return functions;
}

SourceLine line_at(Address instruction) {
    const Dwarf_Addr in_file = instruction - load_bias();
    Die unit{};
    if (own_dwarf() == nullptr || dwarf_addrdie(own_dwarf(), in_file, &unit) == nullptr) return {};
    Dwarf_Line* row = dwarf_getsrc_die(&unit, in_file);
    const char* file = dwarf_linesrc(row, nullptr, nullptr);
    if (file == nullptr) return {};
    SourceLine found{file};
    dwarf_lineno(row, &found.line);
    return found;
}

} // namespace tracecmp::inspect
