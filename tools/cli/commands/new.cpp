// tracecmp new NAME
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/cli/output.hpp"
#include "tools/cli/starter/starter.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/cpp_compiler.hpp"

namespace tracecmp::cli::new_command {
namespace {

Status run(const Invocation& invocation) {
    const bool for_clangd = invocation.has("--clangd");
    if (invocation.operands.size() > 1 || (invocation.operands.empty() && !for_clangd))
        throw Trouble{"give the effect one name, as in `tracecmp new Wobble`"};

    std::vector<starter::File> files;
    if (!invocation.operands.empty()) files = starter::files_for(invocation.operands.front());
    std::string command = "tracecmp";
    for (const starter::File& file : files) command += ' ' + file.name;
    if (for_clangd) {
        files.push_back(
            {"compile_flags.txt", fmt::format("{}\n", fmt::join(toolchain::editor_flags(), "\n"))});
    }

    starter::create_all(files);
    for (const starter::File& file : files) print(fmt::format("wrote {}\n", file.name));
    if (!invocation.operands.empty())
        print(fmt::format("\nThey agree. Compare them, and add --watch while you edit:\n  {}\n",
                          command));
    return Status::ok;
}

Command describe() {
    return {.name = "new",
            .summary = "Write starter files for your own effect into this folder: a Unity script "
                       "and its three C++ ports. Nothing is overwritten.",
            .operands = "NAME",
            .flags = {{"--clangd", "",
                       "Write compile_flags.txt, with which an editor can read C++ effects."}},
            .examples = {"tracecmp new Wobble", "tracecmp new --clangd"},
            .run = run};
}

const Registration registration{70, describe};

} // namespace
} // namespace tracecmp::cli::new_command
