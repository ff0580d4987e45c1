#include "tools/toolchain/gcc.hpp"

#include <cerrno>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include <unistd.h>

#include "tools/process/child_process.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/conda.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr const char* gcc_spec = "environment.yml";
constexpr int first_with_generator = 14;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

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

std::optional<Gcc> machines_own() {
    for (const std::string& name :
         std::vector<std::string>{variable("CXX"), "g++", "g++-16", "g++-15", "g++-14"}) {
        if (auto gcc = program_named(name).and_then(gcc_at)) return gcc;
    }
    return std::nullopt;
}

std::optional<Gcc> gcc_in(const fs::path& environment) { return gcc_at(environment / "bin/g++"); }

} // namespace

bool Gcc::accepts(const std::string& flag) const {
    return process::run_to_end({{program, flag, "-E", "-xc++", "/dev/null"}}).exit.succeeded();
}

std::optional<fs::path> Gcc::library(const std::string& name) const {
    const std::vector<std::string> answer = process::ask({{program, "-print-file-name=" + name}});
    const fs::path file = answer.empty() ? "" : answer.back();
    if (!file.is_absolute() || !exists(file)) return std::nullopt;
    return canonical(file);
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
    const std::string name = variable("CXX");
    if (name.empty()) return {};
    const std::optional<fs::path> program = program_named(name);
    if (!program) return fmt::format("CXX is '{}', which is no program on PATH", name);
    if (access(program->c_str(), X_OK) != 0) {
        return fmt::format("CXX is '{}', which cannot be run ({})", name,
                           std::generic_category().message(errno));
    }
    return gcc_at(*program) ? "" : fmt::format("CXX is '{}', which is not GCC 14 or later", name);
}

bool may_install_compilers() { return variable("TRACECMP_TOOLCHAIN") != "system"; }

bool may_use_machines_compilers() { return variable("TRACECMP_TOOLCHAIN") != "pinned"; }

std::optional<Gcc> find_gcc() {
    if (may_use_machines_compilers()) {
        if (auto gcc = machines_own()) return gcc;
    }
    return may_install_compilers() ? installed_environment(gcc_spec).and_then(gcc_in)
                                   : std::nullopt;
}

void refuse_broken_compiler(const fs::path& environment) {
    throw Trouble{"the compiler in {} does not run: delete that folder, and tracecmp will install "
                  "it again",
                  environment.string()};
}

Gcc require_gcc() {
    if (auto gcc = find_gcc()) return *gcc;
    if (!may_install_compilers()) {
        throw Trouble{"C++ files need GCC 14 or later: put its g++ on PATH or in CXX, or unset "
                      "TRACECMP_TOOLCHAIN and tracecmp will install it"};
    }
    const auto environment = install_environment(gcc_spec);
    if (!environment) {
        throw Trouble{"C++ files need GCC 14 or later: put its g++ on PATH, or put micromamba, "
                      "mamba or conda there and tracecmp will install it"};
    }
    if (auto gcc = gcc_in(*environment)) return *gcc;
    refuse_broken_compiler(*environment);
}

} // namespace tracecmp::toolchain
