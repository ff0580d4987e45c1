#include "tools/toolchain/conda.hpp"

#include "tools/process/cache.hpp"
#include "tools/process/child_process.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::toolchain {
namespace {

constexpr int no_installer = 3;

process::Finished run_script(const std::string& verb, const std::string& spec) {
    const std::string script = "tools/setup/conda-env";
    return process::run_to_end(
        {.arguments = {process::find_program("bash").value_or("/bin/bash"),
                       process::unpacked(script) / script, verb, process::unpacked(spec) / spec},
         .environment = {{"TRACECMP_CACHE", process::cache_root()}},
         .show_output = verb == "create"});
}

} // namespace

std::optional<std::filesystem::path> installed_environment(const std::string& spec) {
    const process::Finished found = run_script("find", spec);
    if (!found.exit.succeeded()) return std::nullopt;
    return found.output.substr(0, found.output.rfind('\n'));
}

std::optional<std::filesystem::path> install_environment(const std::string& spec) {
    if (auto folder = installed_environment(spec)) return folder;
    const process::Exit exit = run_script("create", spec).exit;
    if (!exit.succeeded() && exit.code != no_installer) {
        throw Trouble{"could not install {} from conda-forge; the installer's messages are above",
                      spec};
    }
    return installed_environment(spec);
}

} // namespace tracecmp::toolchain
