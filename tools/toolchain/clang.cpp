#include "tools/toolchain/clang.hpp"

#include <charconv>

#include "tools/process/child_process.hpp"
#include "tools/support/short_names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/conda.hpp"
#include "tools/toolchain/gcc.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr const char* clang_spec = "tools/setup/clang.yml";
/// Earlier ones cannot compile the <generator> of GCC's library.
constexpr int oldest_clang = 19;

template <class Number> Number leading_number(std::string_view text) {
    Number number = 0;
    std::from_chars(text.begin(), text.end(), number);
    return number;
}

std::optional<Clang> clang_at(const fs::path& program) {
    const std::vector<std::string> version = process::ask({{program, "-dumpversion"}});
    if (version.empty() || leading_number<int>(version.back()) < oldest_clang) return std::nullopt;
    return Clang{program, version.back()};
}

std::optional<Clang> clang_in(const fs::path& environment) {
    return clang_at(environment / "bin/clang++");
}

Clang install_clang() {
    const auto environment =
        may_install_compilers() ? install_environment(clang_spec) : std::nullopt;
    if (!environment) {
        throw Trouble{"--compiler clang needs Clang {} or later: put its clang++ on PATH, or {} "
                      "and tracecmp will install it",
                      oldest_clang,
                      may_install_compilers() ? "put micromamba, mamba or conda there"
                                              : "unset TRACECMP_TOOLCHAIN"};
    }
    if (auto clang = clang_in(*environment)) return *clang;
    throw Trouble{"the compiler in {} does not run: delete that folder, and tracecmp will install "
                  "it again",
                  environment->string()};
}

/// "_Z3fibIiE4TaskT_" is "Task fib<int>(int)", and gives "fib".
std::string function_named_by(std::string_view symbol) {
    const std::string signature = demangled(std::string{symbol.substr(0, symbol.find('.'))});
    if (signature.contains("::operator()")) return "lambda";
    std::string name;
    int open_angles = 0;
    for (const char letter : short_names(signature)) {
        if (letter == '<' || letter == '>') {
            open_angles += letter == '<' ? 1 : -1;
        } else if (open_angles == 0 && letter == '(') {
            break;
        } else if (open_angles == 0) {
            name += letter;
        }
    }
    return name.substr(name.find_last_of(": ") + 1);
}

} // namespace

std::optional<Clang> find_clang() {
    if (may_use_machines_compilers()) {
        for (const char* name :
             {"clang++", "clang++-22", "clang++-21", "clang++-20", "clang++-19"}) {
            if (auto clang = process::find_program(name).and_then(clang_at)) return clang;
        }
    }
    return may_install_compilers() ? installed_environment(clang_spec).and_then(clang_in)
                                   : std::nullopt;
}

const Clang& require_clang() {
    static const Clang clang = [] {
        const std::optional<Clang> found = find_clang();
        return found ? *found : install_clang();
    }();
    return clang;
}

std::vector<std::string> flags_for_library_of(const fs::path& gcc) {
    const auto answer_to = [&](const std::string& question) {
        const std::vector<std::string> lines = process::ask({{gcc, question}});
        return lines.empty() ? "" : lines.back();
    };
    const fs::path libgcc = answer_to("-print-libgcc-file-name");
    std::vector<std::string> flags{"--no-default-config", "--target=" + answer_to("-dumpmachine"),
                                   "--gcc-install-dir=" + libgcc.parent_path().string()};
    if (const std::string sysroot = answer_to("-print-sysroot"); !sysroot.empty())
        flags.push_back("--sysroot=" + sysroot);
    return flags;
}

std::vector<trace::Elision> elisions_in(std::string_view messages) {
    // a.cpp:33:1: remark: '_Z5outerv' elided in 'main' (frame_size=48, align=8) [-Rpass=coro-elide]
    constexpr std::string_view size_mark = "frame_size=";
    std::vector<trace::Elision> elisions;
    for (const std::string_view line : lines_in(messages)) {
        const std::size_t remark = line.find(": remark: '");
        if (remark == std::string_view::npos) continue;
        const std::vector<std::string_view> parts = split_list(line.substr(remark), '\'');
        if (parts.size() != 5 || parts[2] != "elided in") continue;

        trace::Elision elision{function_named_by(parts[1]), function_named_by(parts[3])};
        if (const std::size_t size = parts[4].find(size_mark); size != std::string_view::npos)
            elision.bytes = leading_number<std::size_t>(parts[4].substr(size + size_mark.size()));
        if (!std::ranges::contains(elisions, elision)) elisions.push_back(std::move(elision));
    }
    return elisions;
}

} // namespace tracecmp::toolchain
