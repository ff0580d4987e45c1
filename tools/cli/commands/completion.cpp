// tracecmp completion SHELL
#include "tools/cli/completion/script.hpp"
#include "tools/cli/output.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli::completion_command {
namespace {

Status run(const CommandLine& line) {
    if (line.operands.size() != 1)
        throw Trouble{"name one shell: `tracecmp completion bash` or `tracecmp completion zsh`"};
    const std::string& shell = line.operands.front();
    if (shell != "bash" && shell != "zsh")
        throw Trouble{"there is completion for bash and zsh, but not for '{}'", shell};
    print(completion_script(shell, Registration::all()));
    return Status::ok;
}

Command describe() {
    return {.name = "completion",
            .summary = "Print the script with which a shell completes commands, flags and effects.",
            .operands = "(bash | zsh)",
            .examples = {"source <(tracecmp completion bash)", "source <(tracecmp completion zsh)"},
            .run = run};
}

const Registration registration{90, describe};

} // namespace
} // namespace tracecmp::cli::completion_command
