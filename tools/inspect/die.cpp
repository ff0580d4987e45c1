#include "tools/inspect/die.hpp"

#include <algorithm>

#include <fcntl.h>

namespace tracecmp::inspect {

Dwarf* own_dwarf() {
    static Dwarf* const dwarf =
        dwarf_begin(open("/proc/self/exe", O_RDONLY | O_CLOEXEC), DWARF_C_READ);
    return dwarf;
}

int tag_of(Die die) { return dwarf_tag(&die); }

std::string_view name_in(Die die) {
    const char* name = dwarf_diename(&die);
    return name != nullptr ? name : "";
}

std::string_view file_of(Die die) {
    const char* file = dwarf_decl_file(&die);
    return file != nullptr ? file : "";
}

std::optional<Dwarf_Word> number_in(Die die, unsigned attribute_name) {
    Dwarf_Attribute attribute{};
    Dwarf_Word number = 0;
    if (dwarf_formudata(dwarf_attr(&die, attribute_name, &attribute), &number) != 0) return {};
    return number;
}

std::optional<Die> type_in(Die die) {
    Dwarf_Attribute attribute{};
    Die type{};
    if (dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &attribute), &type) == nullptr)
        return {};
    return type;
}

std::vector<Die> children_of(Die die) {
    std::vector<Die> children;
    Die child{};
    for (int end = dwarf_child(&die, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        children.push_back(child);
    }
    return children;
}

std::vector<Die> functions_in(Die unit) {
    std::vector<Die> functions;
    const auto collect = [](Die* function, void* list) -> int {
        static_cast<std::vector<Die>*>(list)->push_back(*function);
        return DWARF_CB_OK;
    };
    dwarf_getfuncs(&unit, collect, &functions, 0);
    return functions;
}

Die declaration_of(Die function) {
    for (const unsigned link : {DW_AT_abstract_origin, DW_AT_specification}) {
        Dwarf_Attribute attribute{};
        if (Die earlier{}; dwarf_formref_die(dwarf_attr(&function, link, &attribute), &earlier))
            return declaration_of(earlier);
    }
    return function;
}

std::optional<Die> frame_in(Die variable) {
    const std::optional<Die> type = type_in(variable);
    if (!type) return {};
    if (name_in(*type).ends_with(".coro_frame_ty")) return type;
    const std::optional<Die> target = type_in(*type);
    return target && name_in(*target).ends_with(".Frame") ? target : std::nullopt;
}

std::optional<Die> frame_of(Die function) {
    for (const Die child : children_of(function)) {
        if (tag_of(child) != DW_TAG_formal_parameter && tag_of(child) != DW_TAG_variable) continue;
        if (const std::optional<Die> frame = frame_in(child)) return frame;
    }
    // For a ramp that is defined inside another coroutine, GCC has the variables in the
    // declaration.
    const Die declaration = declaration_of(function);
    return declaration.addr != function.addr ? frame_of(declaration) : std::nullopt;
}

std::string_view symbol_of(Die function) {
    Dwarf_Attribute attribute{};
    const char* symbol =
        dwarf_formstring(dwarf_attr_integrate(&function, DW_AT_linkage_name, &attribute));
    return symbol != nullptr ? symbol : "";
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

} // namespace tracecmp::inspect
