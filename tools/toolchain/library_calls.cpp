#include "tools/toolchain/library_calls.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "tools/process/child_process.hpp"
#include "tools/support/files.hpp"
#include "tools/support/short_names.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

struct Symbol {
    std::string name;
    /// As nm gives it: U if it is not defined here, T for a function that is, W for an inline one.
    char kind = 'U';
};

/// Empty if the compiler came without nm.
std::vector<Symbol> symbols_in(const std::vector<fs::path>& files) {
    const std::optional<fs::path> nm = kit_compiler().tool("nm");
    if (!nm) return {};
    Words command{*nm, "--portability"};
    append(command, files);
    return mapped(process::ask({command}), [](const std::string& line) {
        Symbol symbol;
        std::istringstream{line} >> symbol.name >> symbol.kind;
        return symbol;
    });
}

/// A class that is passed by value may be on the stack, where the stub's own call would hide it.
bool takes_only_registers(const std::string& symbol) {
    const std::string signature = demangled(symbol);
    const std::size_t open = signature.find('(');
    const std::string parameter = signature.substr(open + 1, signature.rfind(')') - open - 1);
    if (parameter == "long double") return false;
    return parameter.empty() || parameter.ends_with('&') || parameter.ends_with('*') ||
           parameter.contains("::coroutine_handle<") ||
           has_word(" bool char short int long float double ", split_list(parameter, ' ').back());
}

/// The stub passes its record on in r11, which holds no argument. The record has the address of the
/// real function, and then its symbol.
std::string stub_for(const std::string& symbol) {
    return fmt::format(R"(
    .data
    .balign 8
1:  .quad __real_{0}
    .asciz "{0}"
    .text
    .globl __wrap_{0}
__wrap_{0}:
    leaq 1b(%rip), %r11
    jmp tracecmp_call_library
)",
                       symbol);
}

} // namespace

Words stubs_for(const std::vector<fs::path>& objects, const fs::path& folder) {
    const std::vector<Symbol> symbols = symbols_in(objects);
    std::set<std::string> outside;
    for (const auto& [name, kind] : symbols) {
        if (kind == 'U' &&
            std::ranges::contains(trace::member_names(), name_in_symbol(name).function) &&
            takes_only_registers(name))
            outside.insert(name);
    }
    for (const auto& [name, kind] : symbols) {
        if (kind != 'U') outside.erase(name);
    }

    Words arguments{folder / "stubs.s"};
    std::string stubs = ".section .note.GNU-stack, \"\", @progbits\n";
    for (const std::string& symbol : outside) {
        stubs += stub_for(symbol);
        arguments.push_back("-Wl,--wrap=" + symbol);
    }
    write_file(folder / "stubs.s", stubs);
    return arguments;
}

/// The symbol of the function that resumes a coroutine has that of its ramp in it. An inline one
/// does not count, because the user's files have their own copy.
bool has_coroutines(const fs::path& library) {
    const std::vector<Symbol> symbols = symbols_in({library});
    return std::ranges::any_of(symbols, [&](const Symbol& resume) {
        if (!resume.name.ends_with(".actor") && !resume.name.ends_with(".resume")) return false;
        return std::ranges::any_of(symbols, [&](const Symbol& ramp) {
            return ramp.kind == 'T' && resume.name.contains(ramp.name + '.');
        });
    });
}

} // namespace tracecmp::toolchain
