#include "tools/toolchain/compilers.hpp"

#include <cerrno>
#include <sstream>
#include <system_error>

#include <unistd.h>

#include "tools/process/child_process.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/conda.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr int first_with_generator = 14;
/// The oldest that is accepted. Only the one that clang.yml names is tested.
constexpr int oldest_clang = 19;

/// Of the lines that -dM prints. 0 if it is not there.
int macro_in(const std::vector<std::string>& macros, std::string_view name) {
    const std::string definition = fmt::format("#define {} ", name);
    int value = 0;
    for (const std::string& line : macros) {
        if (line.starts_with(definition))
            std::istringstream{line.substr(definition.size())} >> value;
    }
    return value;
}

std::optional<fs::path> program_named(const std::string& name) {
    return name.contains('/') ? fs::absolute(name) : process::find_program(name);
}

/// The last line that it prints. Empty if it fails.
std::string answer_of(const fs::path& program, const std::string& question) {
    const std::vector<std::string> lines = process::ask({{program, question}});
    return lines.empty() ? "" : lines.back();
}

std::optional<Clang> clang_at(const fs::path& program) {
    const std::string version = answer_of(program, "-dumpversion");
    int major = 0;
    std::istringstream{version} >> major;
    return major >= oldest_clang ? std::optional{Clang{program, version}} : std::nullopt;
}

/// Where one kind of compiler is looked for.
template <class Compiler> struct Search {
    std::optional<Compiler> (*compiler_at)(const fs::path&);
    std::string program;
    std::vector<std::string> names_on_machine;
    std::string spec;

    [[nodiscard]] std::optional<Compiler> find() const {
        for (const std::string& name : names_on_machine) {
            if (environment("TRACECMP_TOOLCHAIN") == "pinned") break;
            if (auto found = program_named(name).and_then(compiler_at)) return found;
        }
        const auto pinned = may_install_compilers() ? installed_environment(spec) : std::nullopt;
        return pinned ? compiler_at(*pinned / "bin" / program) : std::nullopt;
    }

    /// `need` begins the message, if there is none to be had.
    [[nodiscard]] Compiler require(std::string_view need) const {
        if (auto found = find()) return *found;
        const auto pinned = may_install_compilers() ? install_environment(spec) : std::nullopt;
        if (!pinned) {
            throw Trouble{"{}, or {} and tracecmp will install it", need,
                          may_install_compilers() ? "put micromamba, mamba or conda there"
                                                  : "unset TRACECMP_TOOLCHAIN"};
        }
        if (auto found = compiler_at(*pinned / "bin" / program)) return *found;
        throw Trouble{"the compiler in {} does not run: delete that folder, and tracecmp will "
                      "install it again",
                      pinned->string()};
    }
};

Search<Gcc> gcc_search() {
    return {gcc_at,
            "g++",
            {environment("CXX"), "g++", "g++-16", "g++-15", "g++-14"},
            "environment.yml"};
}

Search<Clang> pinned_clang_search() { return {clang_at, "clang++", {}, "tools/setup/clang.yml"}; }

Search<Clang> clang_search() {
    return {clang_at,
            "clang++",
            {"clang++", "clang++-22", "clang++-21", "clang++-20", "clang++-19"},
            "tools/setup/clang.yml"};
}

} // namespace

bool Gcc::accepts(const std::string& flag) const {
    return process::run_to_end({{program, flag, "-E", "-xc++", "/dev/null"}}).exit.succeeded();
}

std::optional<fs::path> Gcc::library(const std::string& name) const {
    const fs::path file = answer_of(program, "-print-file-name=" + name);
    if (!file.is_absolute() || !exists(file)) return std::nullopt;
    return canonical(file);
}

std::optional<fs::path> Gcc::tool(const std::string& name) const {
    return program_named(answer_of(program, "-print-prog-name=" + name));
}

std::optional<Gcc> gcc_at(const fs::path& program) {
    if (access(program.c_str(), X_OK) != 0 || !is_regular_file(program)) return std::nullopt;
    // Not -dumpversion, which Clang answers with a number of its own. Here it claims to be GCC 4.
    const std::vector<std::string> macros =
        process::ask({{program, "-dM", "-E", "-xc++", "/dev/null"}});
    const int major = macro_in(macros, "__GNUC__");
    if (major < first_with_generator) return std::nullopt;
    return Gcc{program, major,
               fmt::format("{}.{}.{}", major, macro_in(macros, "__GNUC_MINOR__"),
                           macro_in(macros, "__GNUC_PATCHLEVEL__"))};
}

std::string why_cxx_is_unsuitable() {
    const std::string name = environment("CXX");
    if (name.empty()) return {};
    const std::optional<fs::path> program = program_named(name);
    if (!program) return fmt::format("CXX is '{}', which is no program on PATH", name);
    if (access(program->c_str(), X_OK) != 0) {
        return fmt::format("CXX is '{}', which cannot be run ({})", name,
                           std::generic_category().message(errno));
    }
    return gcc_at(*program) ? "" : fmt::format("CXX is '{}', which is not GCC 14 or later", name);
}

bool may_install_compilers() { return environment("TRACECMP_TOOLCHAIN") != "system"; }

std::optional<Gcc> find_gcc() { return gcc_search().find(); }

std::optional<Clang> find_clang() { return clang_search().find(); }

Gcc require_gcc() {
    return gcc_search().require(fmt::format("C++ files need GCC 14 or later: put its g++ on PATH{}",
                                            may_install_compilers() ? "" : " or in CXX"));
}

const Clang& require_clang() {
    static const Clang clang = clang_search().require(fmt::format(
        "--compiler clang needs Clang {} or later: put its clang++ on PATH", oldest_clang));
    return clang;
}

std::optional<Clang> find_pinned_clang() { return pinned_clang_search().find(); }

const Clang& require_pinned_clang() {
    static const Clang clang = [] {
        if (!may_install_compilers())
            throw Trouble{"lowering C++ needs the Clang of conda-forge: unset TRACECMP_TOOLCHAIN "
                          "and tracecmp will install it"};
        const Search<Clang> search = pinned_clang_search();
        if (auto found = search.find()) return *found;
        if (!install_environment(search.spec))
            throw Trouble{"lowering C++ needs the Clang of conda-forge: put micromamba, mamba or "
                          "conda on PATH and tracecmp will install it"};
        return search.require("lowering C++ needs the Clang of conda-forge");
    }();
    return clang;
}

std::vector<std::string> flags_for_library_of(const fs::path& gcc) {
    const fs::path libgcc = answer_of(gcc, "-print-libgcc-file-name");
    std::vector<std::string> flags{"--no-default-config",
                                   "--target=" + answer_of(gcc, "-dumpmachine"),
                                   "--gcc-install-dir=" + libgcc.parent_path().string()};
    if (const std::string sysroot = answer_of(gcc, "-print-sysroot"); !sysroot.empty())
        flags.push_back("--sysroot=" + sysroot);
    return flags;
}

} // namespace tracecmp::toolchain
