// tests/files/sandbox_probe.cpp, which tries what a sandbox must forbid.
#pragma once

#include <filesystem>
#include <string>

#include "tests/support/folder.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/toolchain/unit.hpp"

namespace tracecmp::testing {

/// It is compiled once, for all the tests.
inline std::filesystem::path probe_program() {
    const std::string source = sample("sandbox_probe.cpp");
    const toolchain::Kit& kit = toolchain::require_kit();
    const auto compile = [&](const std::filesystem::path& out) {
        const process::Finished compiler =
            toolchain::run_compiler(kit.compiler, {source, "-pthread", "-o", out / "probe"}, out);
        INFO(compiler.output);
        REQUIRE(compiler.exit.succeeded());
    };
    return process::cached_folder_made_once("probes", {kit.compiler_stamp, read_file(source)},
                                            compile) /
           "probe";
}

/// What it prints with no sandbox around it.
inline std::string probe_outside(const Words& orders) {
    const Folder folder;
    folder.write("orders", joined(orders, "\n"));
    return run({probe_program()}, folder.setting()).out;
}

/// What it prints if each of the orders gets that answer.
inline std::string all_answered(const std::string& answer, const Words& orders) {
    return joined(mapped(orders, [&](const auto& order) { return answer + ' ' + order + '\n'; }),
                  "");
}

} // namespace tracecmp::testing
