// tracecmp new NAME
#include <fmt/ranges.h>

#include "tools/cli/output.hpp"
#include "tools/cli/starter/starter.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/cpp_compiler.hpp"

namespace tracecmp::cli::new_command {
namespace {

struct Request {
    bool for_clangd = false;
};

Status run(Request& request, const CommandLine& line) {
    if (line.operands.size() > 1 || (line.operands.empty() && !request.for_clangd))
        throw Trouble{"give the effect one name, as in `tracecmp new Wobble`"};

    std::vector<NewFile> files;
    if (!line.operands.empty()) files = starter::files_for(line.operands.front());
    std::string command = "tracecmp";
    for (const NewFile& file : files) command += ' ' + file.name;
    if (request.for_clangd) {
        files.push_back(
            {"compile_flags.txt", fmt::format("{}\n", fmt::join(toolchain::editor_flags(), "\n"))});
    }

    create_files(files);
    for (const NewFile& file : files) print(fmt::format("wrote {}\n", file.name));
    if (!line.operands.empty())
        print(fmt::format("\nThey agree. Compare them, and add --watch while you edit:\n  {}\n",
                          command));
    return Status::ok;
}

Command describe(Request& request) {
    return {.name = "new",
            .summary = "Write starter files for your own effect into this folder: a Unity script "
                       "and its three C++ ports. Nothing is overwritten.",
            .operands = "NAME",
            .flags = {{"--clangd", "",
                       "Write compile_flags.txt, with which an editor can read C++ effects.",
                       sets(request.for_clangd, true)}},
            .examples = {"tracecmp new Wobble", "tracecmp new --clangd"}};
}

const Registration registration{65, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::new_command
