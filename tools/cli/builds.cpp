#include "tools/cli/builds.hpp"

#include <algorithm>

#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {
namespace {

/// The items of all the flag's lists, each of which must be one of `choices`.
std::vector<std::string> chosen(const Invocation& invocation, const std::string& flag,
                                const std::vector<std::string>& choices) {
    std::vector<std::string> items;
    for (const std::string& list : invocation.values(flag)) {
        for (const std::string_view item : split_list(list)) {
            if (!std::ranges::contains(choices, item))
                throw Trouble{"{} cannot be '{}': it takes {}, or both as in {} {}",
                              flag,
                              item,
                              listed(choices, "or"),
                              flag,
                              choices.front() + ',' + choices.back()};
            if (std::ranges::contains(items, item)) throw Trouble{"{} names {} twice", flag, item};
            items.emplace_back(item);
        }
    }
    return items;
}

} // namespace

Flags build_flags() {
    return {{"--protocol", "", "Show each call of an effect's promise and awaiters."},
            {"--compiler", "NAMES", "gcc, clang, or gcc,clang for a column each. Default: gcc."},
            {"--opt", "LEVELS", "Compile C++ with -O0 or -O2: 0, 2, or 0,2 for a column each."}};
}

bool asks_for_builds(const Invocation& invocation) {
    return invocation.has("--compiler") || invocation.has("--opt");
}

std::vector<Build> builds_from(const Invocation& invocation) {
    toolchain::Recipe usual;
    if (invocation.has("--sanitize")) usual.sanitize = toolchain::Sanitize::on;
    if (!asks_for_builds(invocation)) return {{"", usual}};

    std::vector<std::string> compilers = chosen(invocation, "--compiler", {"gcc", "clang"});
    const std::vector<std::string> levels = chosen(invocation, "--opt", {"0", "2"});
    if (compilers.empty()) compilers = {"gcc"};
    if (invocation.has("--sanitize") && std::ranges::contains(compilers, "clang"))
        throw Trouble{"--sanitize works with GCC only: leave out clang"};

    std::vector<Build> builds;
    for (const std::string& compiler : compilers) {
        Build build{compiler, usual};
        if (compiler == "clang") build.recipe.compiler = toolchain::Compiler::clang;
        if (levels.empty()) builds.push_back(build);
        for (const std::string& level : levels) {
            build.label = fmt::format("{} -O{}", compiler, level);
            build.recipe.level = std::stoi(level);
            builds.push_back(build);
        }
    }
    return builds;
}

} // namespace tracecmp::cli
