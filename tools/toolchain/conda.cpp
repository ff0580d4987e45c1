#include "tools/toolchain/conda.hpp"

#include "tools/process/cache.hpp"
#include "tools/process/child_process.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::toolchain {
namespace {

constexpr int no_installer = 3;

process::Launch script_launch(const std::string& verb, const std::string& spec) {
    const std::string script = "tools/setup/conda-env";
    return {.arguments = {process::find_program("bash").value_or("/bin/bash"),
                          process::unpacked(script) / script, verb, process::unpacked(spec) / spec},
            .environment = {{"TRACECMP_CACHE", process::cache_root()}},
            .show_output = verb == "create"};
}

} // namespace

std::optional<std::filesystem::path> installed_environment(const std::string& spec) {
    const std::vector<std::string> found = process::ask(script_launch("find", spec));
    if (found.empty()) return std::nullopt;
    return joined(found, "\n"); // A path may hold a line break.
}

std::optional<std::filesystem::path> install_environment(const std::string& spec) {
    if (auto folder = installed_environment(spec)) return folder;
    const process::Exit exit = process::run_to_end(script_launch("create", spec)).exit;
    if (!exit.succeeded() && exit.code != no_installer) {
        throw Trouble{"could not install {} from conda-forge; the installer's messages are above",
                      spec};
    }
    return installed_environment(spec);
}

} // namespace tracecmp::toolchain
