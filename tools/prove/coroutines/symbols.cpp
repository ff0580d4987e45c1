#include "tools/prove/coroutines/symbols.hpp"

#include <algorithm>
#include <charconv>

#include "tools/process/child_process.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::prove {
namespace {

using calls::Function;

bool is_of_the_protocol(std::string_view member) {
    return member == "operator co_await" ||
           has_word(" get_return_object get_return_object_on_allocation_failure initial_suspend "
                    "final_suspend "
                    "await_transform yield_value return_value return_void unhandled_exception "
                    "await_ready "
                    "await_suspend await_resume ",
                    member);
}

/// For a namespace at the top level, and a symbol that is still mangled.
bool is_in_namespace(std::string_view symbol, const std::string& name) {
    const std::string mangled = std::to_string(name.size()) + name;
    return symbol.starts_with("_ZN" + mangled) || symbol.starts_with("_ZNK" + mangled);
}

} // namespace

CallNames::CallNames(const std::vector<std::filesystem::path>& programs,
                     std::vector<std::string> watched, std::string helpers)
    : watched_{std::move(watched)}, helpers_{std::move(helpers)} {
    const auto nm = toolchain::kit_compiler().tool("nm");
    if (!nm) throw Trouble{"the check needs nm, from GNU binutils: put it on PATH"};
    std::ranges::sort(watched_);
    for (const std::filesystem::path& program : programs) {
        std::vector<Function>& functions = functions_[program];
        for (const std::string& line :
             process::ask({{*nm, "--defined-only", "--numeric-sort", program}}))
            add_symbol(line, functions);
    }
}

const std::vector<Function>& CallNames::functions_of(const std::filesystem::path& program) const {
    return functions_.at(program);
}

/// The line is "0000000000401136 T name".
void CallNames::add_symbol(std::string_view line, std::vector<Function>& functions) {
    constexpr std::size_t digits = 16;
    if (line.size() <= digits + 3 || !std::string_view{"TtWw"}.contains(line[digits + 1])) return;
    Function function;
    std::from_chars(line.begin(), line.begin() + digits, function.address, 16);
    if (!functions.empty() && functions.back().address == function.address) return;

    const std::string_view symbol = line.substr(digits + 3);
    const auto [known, is_new] = demangled_.try_emplace(std::string{symbol});
    if (is_new) known->second = name_in_symbol(symbol);
    const auto& [owner, member] = known->second;
    const std::string name = owner.empty() ? member : owner + "::" + member;
    const auto is_watched = [&](const std::string& it) {
        return std::ranges::binary_search(watched_, it);
    };

    if (symbol.ends_with(".resume") || name == helpers_ + "::resume_frame") {
        function.kind = Function::Kind::resume;
    } else if (name == helpers_ + "::destroy_frame") {
        function.kind = Function::Kind::destroy;
    } else if (symbol.contains('.') || is_in_namespace(symbol, helpers_) ||
               !(is_watched(name) || is_of_the_protocol(member))) {
        return;
    } else {
        function.name = index_of(name);
        function.owner = index_of(owner);
        if (member == owner && is_watched(owner + "::~" + owner))
            function.kind = Function::Kind::constructor;
        if (member.starts_with('~')) function.kind = Function::Kind::destructor;
        if (member == "operator new") function.kind = Function::Kind::allocation;
    }
    functions.push_back(function);
}

std::uint32_t CallNames::index_of(const std::string& name) {
    const auto [entry, is_new] =
        indices_.try_emplace(name, static_cast<std::uint32_t>(names.size()));
    if (is_new) names.push_back(name);
    return entry->second;
}

} // namespace tracecmp::prove
